#include "formats/json/document.hpp"

#include <fmt/format.h>

#include <cmath>
#include <iterator>
#include <limits>
#include <nlohmann/json.hpp>
#include <plumb/runtime.hpp>

#include "base/limits.hpp"
#include "base/relay.hpp"
#include "formats/json/syntax_errors.hpp"
#include "scene/names.hpp"

namespace plumb {
namespace {

constexpr std::size_t most_text_bytes = std::numeric_limits<std::uint32_t>::max();
constexpr const char* too_much_text = "the text of one value is past the limit of 4 GiB";

/// Puts events on the tape, and offers each finished value to the consumer.
class TapeBuilder {
public:
    TapeBuilder(JsonTape& tape, const std::string& name, const JsonConsumer& consumer)
        : tape_(tape), name_(name), consumer_(consumer) {}

    void add_all(const JsonEvents& events) {
        const char* text = events.text.data();
        for (const JsonNode& event : events.nodes) {
            const std::size_t bytes = std::size_t{event.key_size} + event.size;
            event.type == JsonType::absent ? close(event.end) : add(event, {text, bytes});
            text += bytes;
        }
    }

    [[noreturn]] void fail(TextPosition where, const std::string& cause) const {
        throw Error(name_, where.line, where.column, cause);
    }

private:
    void add(const JsonNode& event, std::string_view text) {
        const auto index = static_cast<std::uint32_t>(tape_.nodes.size());
        tape_.nodes.emplace_back(event).key_start = static_cast<std::uint32_t>(tape_.text_size);
        const std::size_t size = tape_.text_size + text.size();
        if (size > most_text_bytes) fail(event.start, too_much_text);
        if (size > tape_.text.size()) tape_.text.resize(size + size / 2);
        text.copy(tape_.text.data() + tape_.text_size, text.size());
        tape_.text_size = size;
        if (event.type < JsonType::array) return finish(index);
        if (tape_.open.size() == limits::json_nesting) {
            fail(event.start,
                 fmt::format("the JSON is nested deeper than the limit of {} levels", limits::json_nesting));
        }
        tape_.open.push_back({index, 0});
    }

    void close(TextPosition end) {
        const std::uint32_t index = tape_.open.back().node;
        tape_.open.pop_back();
        tape_.nodes[index].span = static_cast<std::uint32_t>(tape_.nodes.size()) - index;
        tape_.nodes[index].end = end;
        finish(index);
    }

    void finish(std::uint32_t index) {
        if (tape_.open.empty()) return;
        const JsonNode& node = tape_.nodes[index];
        if (consumer_ && consumer_(JsonPath(tape_, index), JsonValue(&node, tape_.text.data()))) {
            tape_.text_size = node.key_start;
            tape_.nodes.resize(index);
        } else {
            ++tape_.nodes[tape_.open.back().node].size;
        }
        ++tape_.open.back().members;
    }

    JsonTape& tape_;
    const std::string& name_;
    const JsonConsumer& consumer_;
};

/// The feed as the input iterator that nlohmann reads.
class FeedIterator {
public:
    // NOLINTBEGIN(readability-identifier-naming)
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;
    // NOLINTEND(readability-identifier-naming)

    explicit FeedIterator(JsonFeed* feed = nullptr) : feed_(feed) {}

    char operator*() const { return byte_; }
    FeedIterator& operator++() {
        has_byte_ = false;
        return *this;
    }
    /// Only ever compared with the end. The feed moves on here, so that it is never ahead of the parser.
    bool operator!=(const FeedIterator& /*end*/) const { return has_byte_ = has_byte_ || feed_->next(byte_); }
    bool operator==(const FeedIterator& end) const { return !(*this != end); }

private:
    JsonFeed* feed_;
    mutable char byte_ = 0;
    mutable bool has_byte_ = false;
};

/// The SAX handler. It notes each value with its place, and passes them on in batches.
class EventRecorder {
public:
    EventRecorder(JsonFeed& feed, JsonEvents& events, PassBatch pass)
        : feed_(feed), events_(events), pass_(pass) {}

    bool start_object(std::size_t /*size*/) { return add(JsonType::object); }
    bool start_array(std::size_t /*size*/) { return add(JsonType::array); }
    bool end_object() { return add(JsonType::absent); }
    bool end_array() { return add(JsonType::absent); }
    bool null() { return add(JsonType::null); }
    bool boolean(bool value) { return add(JsonType::boolean, value ? 1 : 0); }
    bool number_unsigned(std::uint64_t value) { return add_number(static_cast<double>(value)); }
    /// These are all written with a minus, which "-0" keeps.
    bool number_integer(std::int64_t value) {
        return add_number(std::copysign(static_cast<double>(value), -1.0));
    }
    bool number_float(double value, const std::string& /*in_the_locale*/) { return add_number(value); }
    static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }

    bool key(const std::string& text) {
        feed_.end_string();
        key_size_ = append(text);
        awaits_value_ = true;
        return true;
    }

    bool string(const std::string& text) {
        feed_.end_string();
        return add(JsonType::string, 0, append(text));
    }

    static bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                            const std::exception& /*error*/) {
        return false;
    }

    [[nodiscard]] bool awaits_value() const { return awaits_value_; }

private:
    std::uint32_t append(std::string_view text) {
        if (text.size() > most_text_bytes) throw Error(too_much_text);
        events_.text += text;
        return static_cast<std::uint32_t>(text.size());
    }

    bool add_number(double value) { return add(JsonType::number, value, append(feed_.text())); }

    bool add(JsonType type, double number = 0, std::uint32_t size = 0) {
        // Enough to repay waking a thread, and few enough to stay in the processor's cache.
        constexpr std::size_t batch_nodes = 2048;
        constexpr std::size_t batch_bytes = std::size_t{1} << 16U;
        events_.nodes.push_back(
            {number, 0, std::exchange(key_size_, 0), size, 1, feed_.start(), feed_.end(), type});
        awaits_value_ = false;
        if (events_.nodes.size() < batch_nodes && events_.text.size() < batch_bytes) return true;
        const bool is_wanted = pass_();
        events_.clear();
        return is_wanted;
    }

    JsonFeed& feed_;
    JsonEvents& events_;
    PassBatch pass_;
    std::uint32_t key_size_ = 0;
    bool awaits_value_ = false;
};

}  // namespace

std::string JsonPath::pointer(std::size_t steps) const {
    std::string text;
    for (std::size_t step = 0; step < steps; ++step) {
        text += pointer_step(in_array(step) ? std::to_string(index(step)) : key(step));
    }
    return text;
}

JsonValue JsonDocument::read(TextInput& input, const JsonConsumer& consumer) {
    feed_.reset({}, &input);
    return parse(input.name(), consumer);
}

JsonValue JsonDocument::read(std::string_view text, const std::string& name, const JsonConsumer& consumer) {
    feed_.reset(text, nullptr);
    return parse(name, consumer);
}

JsonValue JsonDocument::parse(const std::string& name, const JsonConsumer& consumer) {
    tape_.nodes.clear();
    tape_.open.clear();
    tape_.text_size = 0;
    events_.clear();
    TapeBuilder builder(tape_, name, consumer);
    bool is_sound = false;
    bool awaits_value = false;
    const auto run_parser = [&](PassBatch pass) {
        EventRecorder recorder(feed_, events_, pass);
        is_sound = nlohmann::json::sax_parse(FeedIterator(&feed_), FeedIterator(), &recorder,
                                             nlohmann::json::input_format_t::json, /*strict=*/true,
                                             /*ignore_comments=*/true);
        awaits_value = recorder.awaits_value();
    };
    constexpr std::size_t bytes_worth_a_thread = std::size_t{1} << 17U;
    relay(events_, feed_.has(bytes_worth_a_thread), run_parser,
          [&](const JsonEvents& events) { builder.add_all(events); });
    if (!is_sound) builder.fail(feed_.start(), why_json_is_broken(feed_, tape_, awaits_value));
    return {tape_.nodes.data(), tape_.text.data()};
}

}  // namespace plumb
