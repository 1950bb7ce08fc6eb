#include "pareto/nd_tree.hpp"

#include <algorithm>

#include "journeyman/base.hpp"

namespace journeyman {
namespace {

constexpr std::size_t largest_leaf = 16;
constexpr std::size_t eviction_candidates = 16;

template <std::size_t Width>
bool at_most(const std::array<double, Width>& a, const std::array<double, Width>& b) {
    bool all = true;
    for (std::size_t k = 0; k < Width; ++k) {
        all &= a[k] <= b[k];
    }
    return all;
}

// The squared distance from a point to a box.
template <class Point>
double separation(const Point& point, const Point& low, const Point& high, const Point& scale) {
    double sum = 0;
    for (std::size_t k = 0; k < point.size(); ++k) {
        const double gap = (point[k] - std::clamp(point[k], low[k], high[k])) * scale[k];
        sum += gap * gap;
    }
    return sum;
}

}  // namespace

template <std::size_t Width>
auto NdTree<Width>::padded(std::span<const double> point) -> Point {
    Point result;
    for (std::size_t k = 0; k < Width; ++k) {
        result[k] = k < point.size() ? point[k] : 0;
    }
    return result;
}

template <std::size_t Width>
bool NdTree<Width>::admits(std::span<const double> point) const {
    return root_.count == 0 || !covers(root_, padded(point));
}

template <std::size_t Width>
bool NdTree<Width>::insert(std::span<const double> point, Id id, std::vector<Id>& removed) {
    if (!admits(point)) {
        return false;
    }
    const Member member{padded(point), id};
    for (std::size_t k = 0; k < Width; ++k) {
        if (root_.count == 0 || member.point[k] <= champions_[k][k]) {
            champions_[k] = member.point;
        }
    }
    remove_covered(root_, member.point, removed);
    add(root_, member);
    if (cap_ != 0 && root_.count > cap_) {
        // A member covers no other.
        remove_covered(root_, crowded(member.point, point.size()), removed);
    }
    return true;
}

// Whether a member dominates or equals the point.
template <std::size_t Width>
bool NdTree<Width>::covers(const Node& node, const Point& point) {
    if (!at_most(node.ideal, point)) {
        return false;
    }
    if (at_most(node.nadir, point)) {
        return true;
    }
    if (!node.children) {
        return std::ranges::any_of(
            node.members, [&](const Member& member) { return at_most(member.point, point); });
    }
    return covers((*node.children)[1], point) || covers((*node.children)[0], point);
}

template <std::size_t Width>
void NdTree<Width>::remove_covered(Node& node, const Point& point, std::vector<Id>& removed) {
    if (!at_most(point, node.nadir)) {
        return;
    }
    const std::size_t before = removed.size();
    if (node.children) {
        auto& [low, high] = *node.children;
        remove_covered(low, point, removed);
        remove_covered(high, point, removed);
        if (low.count == 0 || high.count == 0) {
            Node survivor = std::move(low.count == 0 ? high : low);
            node = std::move(survivor);
        }
    } else {
        std::erase_if(node.members, [&](const Member& member) {
            const bool covered = at_most(point, member.point);
            if (covered) {
                removed.push_back(member.id);
            }
            return covered;
        });
    }
    if (removed.size() != before) {
        summarise(node);
    }
}

template <std::size_t Width>
void NdTree<Width>::summarise(Node& node) {
    node.ideal.fill(jm::infinity);
    node.nadir.fill(-jm::infinity);
    const auto include = [&](const Point& low, const Point& high) {
        for (std::size_t k = 0; k < Width; ++k) {
            node.ideal[k] = std::min(node.ideal[k], low[k]);
            node.nadir[k] = std::max(node.nadir[k], high[k]);
        }
    };
    node.count = node.members.size();
    for (const Member& member : node.members) {
        include(member.point, member.point);
    }
    if (node.children) {
        for (const Node& child : *node.children) {
            include(child.ideal, child.nadir);
            node.count += child.count;
        }
    }
}

template <std::size_t Width>
void NdTree<Width>::add(Node& node, const Member& member) {
    bool rebuild = false;
    if (node.children) {
        Node& child = (*node.children)[node.side(member.point)];
        add(child, member);
        rebuild = 4 * child.count > 3 * (node.count + 1);
    } else {
        node.members.push_back(member);
        rebuild = node.members.size() > largest_leaf;
    }
    summarise(node);
    if (rebuild) {
        std::vector<Member> members;
        gather(node, members);
        build(node, members, unit_scale());
    }
}

template <std::size_t Width>
void NdTree<Width>::gather(const Node& node, std::vector<Member>& members) {
    members.insert(members.end(), node.members.begin(), node.members.end());
    if (node.children) {
        for (const Node& child : *node.children) {
            gather(child, members);
        }
    }
}

template <std::size_t Width>
void NdTree<Width>::build(Node& node, std::span<Member> members, const Point& scale) {
    node.children.reset();
    node.members.assign(members.begin(), members.end());
    summarise(node);
    if (members.size() <= largest_leaf) {
        return;
    }
    node.members = std::vector<Member>();
    const auto extent = [&](std::size_t k) { return (node.nadir[k] - node.ideal[k]) * scale[k]; };
    for (std::size_t k = 0; k < Width; ++k) {
        node.axis = extent(k) > extent(node.axis) ? k : node.axis;
    }
    const std::size_t half = members.size() / 2;
    std::ranges::nth_element(members, members.begin() + half, {},
                             [&](const Member& member) { return member.point[node.axis]; });
    node.median = members[half].point[node.axis];
    node.children = std::make_unique<std::array<Node, 2>>();
    build((*node.children)[0], members.first(half), scale);
    build((*node.children)[1], members.subspan(half), scale);
}

// Factors that give every objective the same range.
template <std::size_t Width>
auto NdTree<Width>::unit_scale() const -> Point {
    Point scale;
    for (std::size_t k = 0; k < Width; ++k) {
        scale[k] = root_.nadir[k] > root_.ideal[k] ? 1 / (root_.nadir[k] - root_.ideal[k]) : 0;
    }
    return scale;
}

template <std::size_t Width>
auto NdTree<Width>::member_at(const Node& node, std::size_t rank) -> const Member& {
    if (!node.children) {
        return node.members[rank];
    }
    const auto& [low, high] = *node.children;
    return rank < low.count ? member_at(low, rank) : member_at(high, rank - low.count);
}

// Lowers `least` to the separation of the point from any other member that is nearer.
template <std::size_t Width>
void NdTree<Width>::nearest(const Node& node, const Point& point, const Point& scale,
                            double& least) {
    if (separation(point, node.ideal, node.nadir, scale) >= least) {
        return;
    }
    for (const Member& member : node.members) {
        if (member.point != point) {
            least = std::min(least, separation(point, member.point, member.point, scale));
        }
    }
    if (node.children) {
        nearest((*node.children)[node.side(point)], point, scale, least);
        nearest((*node.children)[1 - node.side(point)], point, scale, least);
    }
}

template <std::size_t Width>
auto NdTree<Width>::crowded(const Point& newest, std::size_t objectives) -> Point {
    const Point scale = unit_scale();
    const auto champions = std::span(champions_).first(objectives);
    Point loser = newest;
    double least = jm::infinity;
    // There are more members than champions, so the draws end.
    for (std::size_t draw = 0; draw <= eviction_candidates || least == jm::infinity; ++draw) {
        const Point& point = draw == 0 ? newest : member_at(root_, random_.below(size())).point;
        if (std::ranges::find(champions, point) == champions.end()) {
            const double before = least;
            nearest(root_, point, scale, least);
            loser = least < before ? point : loser;
        }
    }
    return loser;
}

template class NdTree<3>;
template class NdTree<jm::max_objectives>;

}  // namespace journeyman
