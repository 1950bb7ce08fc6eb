#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "apprentice/transfer/training/instance_split.hpp"
#include "apprentice/transfer/training/variation.hpp"

namespace apprentice::transfer {

// One search's terms. Models that are compared share them, seed and all.
struct Task {
    // Of the same kind.
    Task with_budget_times(double factor) const;

    jm_exercise* exercise = nullptr;
    double seconds = 0;
    std::uint64_t steps = 0;  // The budget, unless zero.
    std::uint64_t seed = 0;
    std::uint64_t variation = 0;
    // Long searches are drawn less often than they matter, so they count more.
    double weight = 1;
};

struct Trial {
    Task task;
    const Weights* weights;
};

// 1 if the first is better, -1 if the second is, and 0 for a tie.
int compare(const Result& first, const Result& second);
// Each one's wins less its losses against the others.
std::vector<int> leads_of(std::span<const Result> results);

// Draws tasks, and searches them on the training's threads.
class Evaluator {
public:
    Evaluator(const jm::Training& training, const InstanceSplit& split);

    // It goes round robin over the heuristic sets, and over the instances of a set. A task of the
    // test has the whole budget and no variation.
    Task draw(Part part);
    // The trials are all on one instance. Throws jm::Halt when the training should stop.
    std::vector<Result> search(std::span<const Trial> trials);

private:
    class RoundRobin {
    public:
        void add(const InstanceRuns& instance);
        bool empty() const { return sets_.empty(); }
        jm_exercise* next();

    private:
        std::map<std::string, std::vector<jm_exercise*>> sets_;
        std::size_t turn_ = 0;
    };

    struct Experience {
        double seconds_per_step = 0;  // As last measured under a budget in steps.
        // Searches that all tie teach nothing, so an easy instance gets less of the budget.
        double budget_factor = 1;
    };

    Result search(const Trial& trial) const;
    void learn_from(const Task& task, std::span<const Result> results, double seconds);

    const jm::Training& training_;
    jm::Random random_;
    std::map<Part, RoundRobin> parts_;
    std::map<jm_exercise*, Experience> experience_;
};

}  // namespace apprentice::transfer
