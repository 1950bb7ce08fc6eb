#include "cnh/training/labels.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

namespace cnh {
namespace {

std::vector<Sequence> ordered_routes(const Task& task, const Sequence& solution) {
    std::multimap<double, Sequence> by_angle;
    for (const auto customers : std::views::split(solution, 0)) {
        Sequence route;
        std::ranges::copy(customers, std::back_inserter(route));
        std::array<double, 2> sum{};
        std::array<double, 2> before{};
        double area = 0;
        for (const std::int32_t node : route) {
            const std::array<double, 2> point{task.row(node)[0] - task.row(0)[0],
                                              task.row(node)[1] - task.row(0)[1]};
            area += before[0] * point[1] - before[1] * point[0];
            sum = {sum[0] + point[0], sum[1] + point[1]};
            before = point;
        }
        if (area < 0) {
            std::ranges::reverse(route);
        }
        if (!route.empty()) {
            by_angle.emplace(std::atan2(sum[1], sum[0]), std::move(route));
        }
    }
    const auto routes = std::views::values(by_angle);
    return {routes.begin(), routes.end()};
}

}  // namespace

std::vector<Sequence> target_sequences(const Task& task, const Sequence& solution,
                                       std::size_t count, jm::Random& random) {
    std::vector<Sequence> targets(count);
    if (!task.problem.capacitated) {
        for (Sequence& target : targets) {
            std::ranges::rotate_copy(solution, solution.begin() + random.below(solution.size()),
                                     std::back_inserter(target));
            if (random.chance(0.5)) {
                std::ranges::reverse(target);
            }
        }
        return targets;
    }

    const std::vector<Sequence> routes = ordered_routes(task, solution);
    const std::size_t offset = random.below(routes.size());
    targets.resize(std::min(count, routes.size()));
    for (std::size_t index = 0; index < targets.size(); ++index) {
        Sequence& target = targets[index];
        const std::size_t first = offset + index * routes.size() / targets.size();
        for (std::size_t turn = first; turn < first + routes.size(); ++turn) {
            const Sequence& route = routes[turn % routes.size()];
            target.insert(target.end(), route.begin(), route.end());
            target.push_back(0);
        }
        target.pop_back();
    }
    return targets;
}

}  // namespace cnh
