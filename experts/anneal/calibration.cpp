#include "anneal/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "anneal/slots.hpp"
#include "journeyman/search_tables.hpp"

namespace anneal {
namespace {

constexpr int rounds = 32;
constexpr double most_progress = 0.02;
// On evenly spread stops, the cost scale is this many times the lower quartile of sampled changes.
constexpr double quartiles_per_move = 6;
constexpr double least_fine_share = 1e-3;
// There are two cost scales if that estimate is below `most_fine_share` of the domain's, or if less
// than `most_material_share` of the moves change the cost by more than a negligible amount.
constexpr double most_fine_share = 0.5;
constexpr double most_material_share = 0.3;
constexpr double negligible = 0.01;

double lower_quartile(std::vector<double>& values) {
    const auto quartile = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 4);
    std::ranges::nth_element(values, quartile);
    return *quartile;
}

}  // namespace

Calibration calibrate(jm::Search& search) {
    const jm::Distance distance(search);
    const double objective = search.inspect(current_slot).objective;
    const double end = search.progress() + most_progress * search.patience();
    std::vector<double> changes;
    int neutral = 0;
    double least_distance = jm::infinity;
    for (int round = 0; round < rounds && search.progress() < end; ++round) {
        for (std::uint32_t heuristic = 0; heuristic < search.heuristics().size(); ++heuristic) {
            const std::uint32_t kind = search.heuristics()[heuristic].kind;
            if (kind != JM_MUTATION && kind != JM_RUIN_RECREATE) {
                continue;
            }
            jm::Call call(heuristic, current_slot, spare_slot);
            call.flags = JM_CALL_SURVEY;
            call.intensity = call.depth = 0;
            const double change = std::abs(search.apply(call).objective - objective);
            search.judge(false);
            const double apart = distance ? distance(current_slot, spare_slot) : 0;
            if (change > 1e-12 * std::abs(objective)) {
                changes.push_back(change);
            } else if (apart > 0) {
                ++neutral;
            }
            if (apart > 0) {
                least_distance = std::min(least_distance, apart);
            }
        }
    }
    const jm::CostScale cost_scale(search);
    const double scale = cost_scale ? cost_scale() : changes.empty() ? 1 : lower_quartile(changes);
    // The smallest move disturbs one or two elements.
    const double size =
        least_distance < jm::infinity ? 1.5 / least_distance : std::abs(objective) / scale;
    const double fine = changes.empty() ? 1 : quartiles_per_move * lower_quartile(changes) / scale;
    const auto material = static_cast<double>(
        std::ranges::count_if(changes, [&](double change) { return change > negligible * scale; }));
    const double material_share =
        (material + 1) / static_cast<double>(std::ssize(changes) + neutral + 1);
    if (fine >= most_fine_share && material_share >= most_material_share) {
        return {scale, std::max(size, 1.0)};
    }
    return {scale, std::max(size, 1.0), material_share * material_share,
            std::clamp(fine, least_fine_share, 1.0)};
}

}  // namespace anneal
