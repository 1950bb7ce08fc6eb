#pragma once

#include <vector>

#include "apprentice/transfer/chronicle.hpp"
#include "apprentice/transfer/playbook.hpp"
#include "journeyman/random.hpp"

namespace apprentice::transfer {

// The apprentice's decisions in one search.
class Policy {
public:
    Policy(const Weights& weights, const jm::Brief& brief, std::uint64_t seed);

    // Forgets the costs seen so far.
    void begin(double cost, double progress);

    Play choose(double progress);
    // The most that the next trial may cost. Drawing it first lets a domain give up early.
    double threshold(double cost);
    void learn(const Play& play, const Tally& tally, double cost, double progress);

    const Playbook& playbook() const { return playbook_; }
    jm::Random& random() { return random_; }
    Chronicle& chronicle() { return chronicle_; }
    double temperature() const { return temperature_; }

private:
    Moment moment(double progress) const;
    std::size_t draw(const Menu& menu, Moment now);

    const Weights& weights_;
    jm::Random random_;
    Playbook playbook_;
    Chronicle chronicle_;
    Judgement judgement_;
    double temperature_ = 0;
    std::size_t searches_tried_ = 0;
    std::vector<Lanes> odds_;
};

}  // namespace apprentice::transfer
