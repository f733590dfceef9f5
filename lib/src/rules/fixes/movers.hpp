#pragma once

#include "rules/analyses/unknowns.hpp"

namespace plumb {

/// Items or an opening that move as one, with what descends from them and what stands on them alone.
class Movers {
public:
    /// The first of `things` leads. `left` is never taken along for standing on them.
    Movers(const CheckContext& context, const Unknowns& unknowns, std::span<const BodyId> things,
           BodyId left);

    [[nodiscard]] BodyId leader() const { return leader_; }
    /// Sorted.
    [[nodiscard]] const std::vector<BodyId>& all() const { return bodies_; }
    [[nodiscard]] bool has(BodyId body) const {
        return std::binary_search(bodies_.begin(), bodies_.end(), body);
    }

    /// How far they would fall after `move`, if no more than `most`, onto anything but `passed`.
    [[nodiscard]] std::optional<double> drop_after(const Vec3& move, double most,
                                                   BodyId passed = no_body) const;
    /// Whether, after `move`, nothing would float, hang or tip that must stand: these, and what they touch
    /// now.
    [[nodiscard]] bool leave_all_standing(const Vec3& move) const;

private:
    enum class Holders : std::uint8_t {
        any,
        from_below  ///< Not a loose thing that it is only stuck in, and that reaches no lower.
    };

    void add_family(BodyId body, std::vector<BodyId>& pending);
    [[nodiscard]] bool rides_on(BodyId item, const Solid& carrier) const;
    [[nodiscard]] bool must_stand(BodyId item) const;
    /// With no `move`, as if the movers were gone.
    [[nodiscard]] bool stands(BodyId item, const std::optional<Vec3>& move,
                              Holders counted = Holders::any) const;

    const CheckContext& context_;
    const WorldState& world_;
    const Unknowns& unknowns_;
    BodyId leader_;
    std::vector<BodyId> bodies_;
};

}  // namespace plumb
