// What the plugins of CNH and its baselines share.
#pragma once

#include "cnh/sweep.hpp"
#include "cnh/training/recipe.hpp"
#include "journeyman/learner.hpp"

namespace cnh {

class Solver {
public:
    Solver(Method method, const jm::SolverRequest& request);

    void run(jm::Search& search) const { sweep(search, backend_, options_); }

private:
    Options options_;
    Backend backend_;
};

jm::SolverAbout about(Method method);
jm::Parameters training_parameters(Method method);
void train_in_library(Method method, const jm::Training& training);

template <Method method>
struct Learner : Solver {
    explicit Learner(const jm::SolverRequest& request) : Solver(method, request) {}

    static jm::SolverAbout about() { return cnh::about(method); }
    static jm::Parameters training_parameters() { return cnh::training_parameters(method); }
    static void train(jm::Training& training) { train_in_library(method, training); }
};

}  // namespace cnh
