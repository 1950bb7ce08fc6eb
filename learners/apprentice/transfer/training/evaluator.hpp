#pragma once

#include <map>
#include <string>
#include <vector>

#include "apprentice/transfer/training/instance_split.hpp"
#include "apprentice/transfer/weights.hpp"

namespace apprentice::transfer {

// Paired comparisons of a candidate model with the incumbent.
struct Match {
    std::string challenger;
    std::size_t wins = 0;
    std::size_t ties = 0;
    std::size_t losses = 0;

    bool won() const { return wins > losses; }
};

// Compares two models by paired runs (duels) with the same instance and seed. It goes round robin
// over the heuristic sets, and over the instances of a set. Both functions throw jm::Halt when the
// training should stop.
class Evaluator {
public:
    Evaluator(const jm::Training& training, const InstanceSplit& split);

    // On a training instance: the first's lead, divided by that instance's mean absolute difference
    // and clipped to [-2, 2].
    double duel(const Weights& first, const Weights& second);
    // On held-out instances. It stops early once losses exceed wins by 1.5 sqrt(duels).
    Match match(std::string name, const Weights& challenger, const Weights& incumbent,
                std::size_t duels);

private:
    struct Benchmark {
        jm::Practice::Exercise handle;
        double differences = 0;
        double decided = 0;
    };
    class RoundRobin {
    public:
        void add(const InstanceRuns& instance);
        Benchmark& next();

    private:
        std::map<std::string, std::vector<Benchmark>> sets_;
        std::size_t turn_ = 0;
    };

    double duel(Benchmark& benchmark, const Weights& first, const Weights& second);
    const jm_run_info& search(const Benchmark& benchmark, const Weights& weights,
                              std::uint64_t seed) const;

    const jm::Training& training_;
    jm::Random seeds_;
    RoundRobin learning_;
    RoundRobin held_out_;
};

}  // namespace apprentice::transfer
