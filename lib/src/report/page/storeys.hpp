#pragma once

#include <span>

#include "report/pictures/marks.hpp"
#include "report/report.hpp"

namespace plumb {

/// A level of one of a page's scenes, with its plan and what the page knows of its findings.
struct Storey {
    const SceneReport* scene = nullptr;
    std::size_t level = 0;
    std::vector<Mark> marks;  ///< Of the listed findings with an object on it.
    std::size_t found = 0;    ///< The findings whose `level` it is.
    std::size_t listed = 0;
};

class Storeys {
public:
    /// The findings of `listed` may be null.
    Storeys(const Report& report, std::span<const SceneFinding> listed);

    [[nodiscard]] const std::vector<Storey>& all() const { return storeys_; }
    /// Nothing for a finding with no level.
    [[nodiscard]] std::optional<std::size_t> index_of(const SceneFinding& each) const;
    /// An option element for each, with its count.
    [[nodiscard]] std::string options() const;
    /// An svg element for each.
    void write_plans(Printer& out) const;

private:
    const Report& report_;
    bool names_files_ = false;
    std::vector<Storey> storeys_;
    std::map<std::pair<const SceneReport*, std::string_view>, std::size_t> indices_;
};

}  // namespace plumb
