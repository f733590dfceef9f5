#include "commands/output_files.hpp"

#include <filesystem>
#include <iostream>
#include <plumb/report.hpp>
#include <plumb/runtime.hpp>
#include <set>

#include "base/atomic_file.hpp"
#include "report/wording.hpp"

namespace plumb {

void refuse_overwriting(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs) {
    std::set<std::filesystem::path> taken;
    for (const std::string& output : outputs) {
        std::error_code unknown;
        const auto status = std::filesystem::status(output, unknown);
        // Writing to a device or a pipe replaces nothing.
        if (std::filesystem::is_other(status)) continue;
        const auto real =
            std::filesystem::weakly_canonical(std::filesystem::absolute(output, unknown), unknown);
        if (!unknown && !taken.insert(real).second) throw Error(output, 0, 0, "is named for two outputs");
        if (!std::filesystem::exists(status)) continue;
        for (const std::string& input : inputs) {
            if (std::filesystem::equivalent(output, input == "-" ? "/dev/stdin" : input, unknown)) {
                throw Error(output, 0, 0, "is an input of this run, so it was not written over");
            }
        }
    }
}

void write_output(const std::string& path, const std::function<void(Printer&)>& write) {
    std::optional<AtomicFile> file;
    if (!path.empty()) file.emplace(path);
    Printer out(file ? file->stream() : std::cout);
    write(out);
    out.finish();
    if (file) file->commit();
}

void print_remark(std::string_view text) {
    std::cerr << log_safe(abridged(text)) + "\n";
}

}  // namespace plumb
