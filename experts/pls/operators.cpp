#include "operators.hpp"

namespace pls {

HeuristicGroups::HeuristicGroups(const jm::Brief& brief) {
    for (std::uint32_t heuristic = 0; heuristic < brief.heuristics().size(); ++heuristic) {
        const std::uint32_t kind = brief.heuristics()[heuristic].kind;
        if (kind == JM_LOCAL_SEARCH) {
            local_searches.push_back(heuristic);
        } else if (kind == JM_EXPLORATION) {
            explorations.push_back(heuristic);
        } else if (kind != JM_REDUCTION) {
            perturbations.push_back(heuristic);
        }
    }
}

}  // namespace pls
