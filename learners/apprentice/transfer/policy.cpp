#include "apprentice/transfer/policy.hpp"

#include <algorithm>
#include <cmath>

namespace apprentice::transfer {

Policy::Policy(const Weights& weights, const jm::Brief& brief, std::uint64_t seed)
    : weights_(weights),
      random_(seed),
      playbook_(brief),
      chronicle_(0, 0, 0),
      judgement_(weights, chronicle_.situation()) {}

void Policy::begin(double cost, double progress) {
    chronicle_ = Chronicle(cost, progress, weights_.readout.habits[habit::novelty]);
    temperature_ = 0;
}

Moment Policy::moment(double progress) const {
    return {progress, weights_.readout.habits[habit::caution]};
}

// Each local search comes first once, since a large instance may leave time for little else.
Play Policy::choose(double progress) {
    const Moment now = moment(progress);
    const std::vector<std::size_t>& first_moves = playbook_.local_search_moves();
    return playbook_.compose([&](const Menu& menu) {
        return menu.role() == Role::move && searches_tried_ < first_moves.size()
                   ? first_moves[searches_tried_++]
                   : draw(menu, now);
    });
}

// Scores are shares of time, so a slow option is drawn less often than a quick one of equal score.
std::size_t Policy::draw(const Menu& menu, Moment now) {
    odds_.resize(std::max(odds_.size(), menu.blocks()));
    for (std::size_t block = 0; block < menu.blocks(); ++block) {
        odds_[block] = rough_exp2(judgement_.scores(menu.role(), menu.traits(block, now)) -
                                  rough_log2(menu.spans(block)));
    }
    const auto odds_of = [&](std::size_t option) {
        return odds_[option / lane_count][option % lane_count];
    };
    double left = 0;
    for (std::size_t option = 0; option < menu.size(); ++option) {
        left += odds_of(option);
    }
    left *= random_.uniform();
    std::size_t option = 0;
    while (option + 1 < menu.size() && (left -= odds_of(option)) >= 0) {
        ++option;
    }
    return option;
}

double Policy::threshold(double cost) {
    return cost + Chronicle::tolerance(cost) - temperature_ * std::log(1 - random_.uniform());
}

void Policy::learn(const Play& play, const Tally& tally, double cost, double progress) {
    playbook_.credit(play, tally, moment(progress));
    if (chronicle_.advance(tally, cost, progress)) {
        judgement_ = Judgement(weights_, chronicle_.situation());
        temperature_ = chronicle_.yardstick() * std::exp(static_cast<double>(judgement_.heat()));
    }
}

}  // namespace apprentice::transfer
