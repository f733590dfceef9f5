#include "formats/godot/binary/resource_file.hpp"

#include <zstd.h>

#include "formats/godot/binary/packed_scene.hpp"

namespace plumb {
namespace {

constexpr std::string_view plain_mark = "RSRC";
constexpr std::string_view packed_mark = "RSCC";

/// The blocks are unpacked one by one, so memory grows only with what they really hold.
std::string unpacked_resource(const GodotBinary& file) {
    constexpr std::uint32_t zstd = 2;
    GodotBinary::Cursor cursor(file, std::string_view(file.contents).substr(packed_mark.size()));
    if (const std::uint32_t codec = cursor.word(); codec != zstd)
        file.fail(
            {},
            fmt::format("it is compressed with codec {}, and plumb reads only zstd: save it again in Godot 4",
                        codec));
    const std::uint32_t block = cursor.word();
    const std::uint32_t total = cursor.word();
    if (total > limits::unpacked_resource_bytes)
        file.fail({}, fmt::format("it unpacks to {} bytes, past the limit of {} GiB", total,
                                  limits::unpacked_resource_bytes >> 30U));
    constexpr std::uint32_t largest_block = 1U << 20U;
    if (block == 0 || block > largest_block)
        file.fail({}, fmt::format("the file is damaged: its blocks have {} bytes", block));
    GodotBinary::Cursor sizes(file, cursor.take(total / block + 1, 4));
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    std::string whole;
    while (whole.size() < total) {
        const std::string_view packed = cursor.take(sizes.word());
        const std::size_t wanted = std::min<std::size_t>(block, total - whole.size());
        whole.resize(whole.size() + wanted);
        if (ZSTD_decompressDCtx(context.get(), &whole[whole.size() - wanted], wanted, packed.data(),
                                packed.size()) != wanted)
            file.fail(packed, "the file is damaged: a block cannot be unpacked");
    }
    return whole;
}

/// As text files write it, in Godot's 34 digits.
std::string uid_text(std::int64_t uid) {
    if (uid < 0) return {};
    std::string digits;
    for (; uid != 0; uid /= 34) digits.insert(digits.begin(), "abcdefghijklmnopqrstuvwxy012345678"[uid % 34]);
    return "uid://" + digits;
}

class BinaryResourceReader {
public:
    BinaryResourceReader(GodotBinary& file, std::size_t start, GodotDocument& document)
        : file_(file), cursor_(file, std::string_view(file.contents).substr(start)), document_(document) {}

    void read() {
        if (!read_header()) return;
        file_.names.resize(cursor_.count(4));
        for (std::string_view& name : file_.names) name = cursor_.string();
        const std::uint32_t externals = cursor_.count(8);
        for (std::uint32_t index = 0; index < externals; ++index) {
            begin_resource("ext_resource", std::to_string(index), cursor_.string());
            document_.add_attribute("path", file_.made_text(cursor_.string()));
            if (has(Flag::uids))
                document_.add_attribute("uid", file_.made_text(uid_text(cursor_.number<std::int64_t>())));
        }
        const std::uint32_t internals = cursor_.count(12);
        if (internals == 0) file_.fail({}, "the file is damaged: it holds no resource");
        for (std::uint32_t index = 0; index < internals; ++index) {
            const std::string_view name = cursor_.string();
            const std::string id =
                has(Flag::named_ids) ? std::to_string(index) : std::string(name.substr(name.rfind('/') + 1));
            read_resource(cursor_.number<std::uint64_t>(),
                          index + 1 == internals ? "resource" : "sub_resource", id);
        }
    }

private:
    enum class Flag : std::uint8_t { named_ids = 1, uids = 2, doubles = 4, script_class = 8 };
    [[nodiscard]] bool has(Flag flag) const { return (flags_ & static_cast<unsigned>(flag)) != 0; }

    /// False for a file of an older Godot.
    bool read_header() {
        if (cursor_.word() != 0) file_.fail({}, "it is big-endian, which plumb does not read");
        cursor_.word();
        const std::uint32_t major = cursor_.word();
        cursor_.take(2, 4);
        const std::string_view type = cursor_.string();
        is_a_scene_ = type == "PackedScene";
        document_.add_section(is_a_scene_ ? "gd_scene" : "gd_resource");
        document_.add_attribute("type", file_.made_text(type));
        document_.add_attribute("format", file_.made_number(major >= 4 ? 3 : 2));
        if (major < 4) return false;
        cursor_.take(8);
        flags_ = cursor_.word();
        const auto uid = cursor_.number<std::int64_t>();
        if (has(Flag::uids)) document_.add_attribute("uid", file_.made_text(uid_text(uid)));
        if (has(Flag::script_class)) cursor_.string();
        if (has(Flag::doubles)) file_.real_bytes = 8;
        constexpr std::size_t reserved_words = 11;
        cursor_.take(reserved_words, 4);
        return true;
    }

    void begin_resource(std::string_view tag, const std::string& id, std::string_view type) {
        document_.add_section(tag);
        document_.add_attribute("id", file_.made_text(id));
        document_.add_attribute("type", file_.made_text(type));
    }

    void read_resource(std::uint64_t offset, std::string_view tag, const std::string& id) {
        // They lie one after another, so that no bytes are read as many.
        if (offset < read_to_) file_.fail({}, "the file is damaged: two of its resources overlap");
        GodotBinary::Cursor cursor(file_, file_.contents);
        cursor.take(offset);
        begin_resource(tag, id, cursor.string());
        GodotValue bundle;
        for (std::uint32_t left = cursor.count(8); left > 0; --left) {
            const std::string_view key = cursor.name();
            const GodotValue value = cursor.value();
            key == "_bundled" ? static_cast<void>(bundle = value) : document_.add_property(key, value);
        }
        read_to_ = static_cast<std::uint64_t>(cursor.take(0).data() - file_.contents.data());
        if (is_a_scene_ && tag == "resource") add_packed_nodes(bundle, file_, document_);
    }

    GodotBinary& file_;
    GodotBinary::Cursor cursor_;
    GodotDocument& document_;
    std::uint32_t flags_ = 0;
    std::uint64_t read_to_ = 0;
    bool is_a_scene_ = false;
};

}  // namespace

bool holds_binary_resource(ByteInput& bytes) {
    const std::string head = bytes.read_whole(plain_mark.size());
    return head.starts_with(plain_mark) || head.starts_with(packed_mark);
}

std::unique_ptr<GodotEncoding> read_binary_resource(ByteInput& bytes, GodotDocument& document) {
    auto file = std::make_unique<GodotBinary>(bytes.name());
    file->contents = bytes.read_whole();
    const bool is_packed = file->contents.starts_with(packed_mark);
    if (!is_packed && !file->contents.starts_with(plain_mark))
        bytes.fail("the file is cut short or damaged: it does not start as a Godot resource does");
    // Offsets count from the start of what is unpacked, which has no mark.
    if (is_packed) file->contents = unpacked_resource(*file);
    BinaryResourceReader(*file, is_packed ? 0 : plain_mark.size(), document).read();
    return file;
}

}  // namespace plumb
