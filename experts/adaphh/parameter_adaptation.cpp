#include "adaphh/parameter_adaptation.hpp"

#include <array>

namespace adaphh {
namespace {

constexpr int sweep_length = 5000;

// The direction of a change, in four equally likely cases.
using Directions = std::array<int, 4>;

struct Response {
    Directions improved;
    Directions equal;
    Directions worsened;
};

constexpr Directions up{1, 1, 1, 1};
constexpr Directions down{-1, -1, -1, -1};

// In the order of Class.
constexpr std::array<Response, 4> responses{{{{1, 1, 0, 0}, {-1, -1, 1, 0}, down},
                                             {{1, 1, -1, 0}, {-1, -1, 0, 0}, {-1, -1, 0, 0}},
                                             {{1, 1, -1, -1}, up, down},
                                             {up, up, down}}};

double change(HeuristicClass kind, const CallResult& result, jm::Random& random) {
    const Response& response = responses[static_cast<int>(kind)];
    const int draw = random.below(4);
    if (result.gain > 0) {
        return response.improved[draw] * (result.new_best ? 0.01 : 0.001);
    }
    return result.gain == 0 ? response.equal[draw] * 0.0001 : response.worsened[draw] * 0.0005;
}

}  // namespace

void ParameterAdaptation::adapt(int heuristic, HeuristicClass kind, const CallResult& result,
                                bool stuck, jm::Random& random) {
    double& level = levels_[heuristic];
    if (stuck) {
        const double share = static_cast<double>(sweep_) / sweep_length;
        level = kind == HeuristicClass::improver ? 0.5 + 0.5 * share : lowest + 0.3 * share;
        sweep_ = sweep_ % sweep_length + 1;
        return;
    }
    level = std::clamp(level + change(kind, result, random), lowest, 1.0);
    if (result.new_best) {
        sweep_ = 0;
    }
}

}  // namespace adaphh
