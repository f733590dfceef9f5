#include "formats/godot/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/matrix.hpp>

namespace plumb {

void GodotValue::fail(const std::string& cause) const {
    source_->fail(written_, cause);
    std::terminate();
}

void GodotValue::expected(std::string_view what) const {
    source_->expected(written_, what);
    std::terminate();
}

bool GodotValue::flag(bool absent) const {
    return *this ? required(source_->number(written_), "true or false") != 0 : absent;
}

double GodotValue::number(double absent) const {
    if (!*this) return absent;
    const std::optional<double> read = source_->number(written_);
    if (!read || !std::isfinite(*read)) expected("a finite number");
    return *read;
}

std::int64_t GodotValue::whole(std::int64_t absent) const {
    if (!*this) return absent;
    if (std::abs(number()) > 0x1p53) expected("a smaller number");
    return static_cast<std::int64_t>(number());
}

std::string GodotValue::text() const {
    return *this ? required(source_->text(written_), "a string") : "";
}

std::vector<double> GodotValue::any_numbers() const {
    return *this ? required(source_->numbers(written_), "a list of numbers") : std::vector<double>();
}

std::vector<double> GodotValue::numbers() const {
    std::vector<double> all = any_numbers();
    if (std::all_of(all.begin(), all.end(), [](double one) { return std::isfinite(one); })) return all;
    // In text, the one at fault has a place of its own.
    for (const GodotValue& part : source_->items(written_).value_or(std::vector<GodotValue>()))
        static_cast<void>(part.number());
    expected("finite numbers");
}

std::vector<double> GodotValue::numbers(std::size_t count) const {
    std::vector<double> all = numbers();
    if (all.size() != count) expected(fmt::format("{} numbers", count));
    return all;
}

Vec2 GodotValue::vector(const Vec2& absent) const {
    if (!*this) return absent;
    if (!type().starts_with("Vector2")) expected("a Vector2");
    const std::vector<double> n = numbers(2);
    return {n[0], n[1]};
}

Vec3 GodotValue::vector(const Vec3& absent) const {
    if (!*this) return absent;
    if (!type().starts_with("Vector3")) expected("a Vector3");
    const std::vector<double> n = numbers(3);
    return {n[0], n[1], n[2]};
}

Frame GodotValue::frame() const {
    if (!*this) return {};
    const std::string_view name = type();
    std::vector<double> n = name == "Transform3D" || name == "Transform" || name == "Basis"
                                ? any_numbers()
                                : std::vector<double>();
    if (n.size() != (name == "Basis" ? 9 : 12)) expected("a Transform3D");
    n.resize(12);
    return {{n[9], n[10], n[11]}, glm::transpose(Mat3(n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8]))};
}

std::string GodotValue::bytes() const {
    return *this ? required(source_->bytes(written_), "bytes from 0 to 255") : "";
}

std::vector<GodotValue> GodotValue::items() const {
    return *this ? required(source_->items(written_), "a list") : std::vector<GodotValue>();
}

GodotValue GodotValue::entry_in(std::span<const GodotValue> pairs, std::string_view key) {
    for (std::size_t at = 0; at + 1 < pairs.size(); at += 2) {
        if (pairs[at].source_->text(pairs[at].written_) == key) return pairs[at + 1];
    }
    return {};
}

}  // namespace plumb
