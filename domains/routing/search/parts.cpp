#include "routing/search/parts.hpp"

#include <algorithm>
#include <tuple>

namespace routing {
namespace {

constexpr int min_routes_per_part = 4;
constexpr int min_customers_per_part = 75;

// Runs from one random customer to another, so that each call cuts the map along a different line.
class Axis {
public:
    Axis(const Instance& instance, std::uint64_t seed) : instance_(instance) {
        jm::Random random(seed);
        start_ = 1 + random.below(instance.customers());
        end_ = 1 + random.below(instance.customers());
    }

    double lean(std::span<const int> customers) const {
        double sum = 0;
        for (const int customer : customers) {
            sum += instance_.distance(start_, customer) - instance_.distance(end_, customer);
        }
        return sum / static_cast<double>(customers.size());
    }

private:
    const Instance& instance_;
    int start_;
    int end_;
};

using Group = std::vector<SharedRoute>;

// The groups follow each other along the axis, and do not depend on the routes' slots.
std::vector<Group> sweep(const Axis& axis, const Solution& solution, int count, int served) {
    std::vector<std::tuple<double, int, int>> ranked;
    ranked.reserve(solution.size());
    for (int slot = 0; slot < solution.size(); ++slot) {
        ranked.emplace_back(axis.lean(solution[slot].customers()), solution[slot][0], slot);
    }
    std::sort(ranked.begin(), ranked.end());
    std::vector<Group> groups(count);
    std::int64_t passed = 0;
    for (const auto& [lean, first, slot] : ranked) {
        groups[(passed + solution[slot].size() / 2) * count / served].push_back(
            solution.shared(slot));
        passed += solution[slot].size();
    }
    return groups;
}

// The most vehicles for one of `count` parts, with its share of those that are spare.
int quota(const Instance& instance, int used, int limit, int turn, int count) {
    return used + (std::clamp(limit - used, 0, instance.customers()) + turn % count) / count;
}

// A part gets the unserved customers that lie along its stretch of the axis.
Solution::Subproblem::Share share_of(const Instance& instance, const Index& index, const Axis& axis,
                                     const std::vector<Group>& groups, int part, int turn) {
    const int count = static_cast<int>(groups.size());
    Solution::Subproblem::Share share;
    share.max_vehicles.reserve(instance.types().size());
    for (const VehicleType& type : instance.types()) {
        share.max_vehicles.push_back(
            quota(instance, index.used(type), type.count, turn + type.number, count));
    }
    const auto boundary = [&](int group) {
        return group == 0       ? -unlimited
               : group == count ? unlimited
                                : (axis.lean(groups[group - 1].back()->customers()) +
                                   axis.lean(groups[group].front()->customers())) /
                                      2;
    };
    const double from = boundary(part);
    const double to = boundary(part + 1);
    share.customers.resize(instance.customers() + 1);
    for (int customer = 1; customer <= instance.customers(); ++customer) {
        if (index[customer].slot == nowhere) {
            const double lean = axis.lean({&customer, 1});
            share.customers[customer] = from <= lean && lean < to;
        }
    }
    for (const SharedRoute& route : groups[part]) {
        for (const int customer : route->customers()) {
            share.customers[customer] = true;
        }
    }
    return share;
}

}  // namespace

bool restrict_to_part(Workspace& workspace, Solution& solution, int part, int count,
                      std::uint64_t seed) {
    const Instance& instance = workspace.instance();
    const Index& index = workspace.index(solution);
    if (solution.size() < count * min_routes_per_part ||
        index.served() < count * min_customers_per_part) {
        return false;
    }
    const Axis axis(instance, seed);
    std::vector<Group> groups = sweep(axis, solution, count, index.served());
    if (std::ranges::any_of(groups, [](const auto& group) { return group.empty(); })) {
        return false;
    }

    // The parts take turns at the vehicles that cannot be shared out evenly.
    const int turn = part + static_cast<int>(seed % count);
    const int vehicles = solution.size();
    Solution::Subproblem subproblem{
        .fixed = vehicles - static_cast<int>(groups[part].size()),
        .max_vehicles = quota(instance, vehicles, instance.max_vehicles(), turn, count)};
    if (instance.mixed() || instance.has_optional()) {
        subproblem.share = std::make_shared<Solution::Subproblem::Share>(
            share_of(instance, index, axis, groups, part, turn));
    }
    std::swap(groups[part], groups.back());
    workspace.set(solution, {});
    for (const Group& group : groups) {
        for (const SharedRoute& route : group) {
            workspace.append(solution, route);
        }
    }
    workspace.set_subproblem(solution, std::move(subproblem));
    return true;
}

}  // namespace routing
