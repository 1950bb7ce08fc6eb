#include "apprentice/transfer/training/evaluator.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "apprentice/designs.hpp"
#include "apprentice/transfer/feature_extractor.hpp"
#include "apprentice/transfer/model.hpp"

namespace apprentice::transfer {
namespace {

constexpr double widest_lead = 2;

}  // namespace

void Evaluator::RoundRobin::add(const InstanceRuns& instance) {
    sets_[instance.signature].push_back({instance.handle});
}

Evaluator::Benchmark& Evaluator::RoundRobin::next() {
    const std::size_t turn = turn_++;
    std::vector<Benchmark>& set =
        std::next(sets_.begin(), static_cast<std::ptrdiff_t>(turn % sets_.size()))->second;
    return set[turn / sets_.size() % set.size()];
}

Evaluator::Evaluator(const jm::Training& training, const InstanceSplit& split)
    : training_(training), seeds_(jm::Random::derive(training.seed(), 1)) {
    for (const InstanceRuns& instance : split) {
        if (instance.handle) {
            (instance.held_out ? held_out_ : learning_).add(instance);
        }
    }
}

const jm_run_info& Evaluator::search(const Benchmark& benchmark, const Weights& weights,
                                     std::uint64_t seed) const {
    const std::string model = save_model({{}, weights});
    jm::Practice::Request request = training_search(training_, seed);
    request.solver = learner_name;
    request.model = {"the model in training", model};
    const std::size_t run = jm::Practice(training_).practise(benchmark.handle, request);
    // Checked afterwards, since an interrupt cuts a search short.
    if (training_.should_stop()) {
        throw jm::Halt(JM_STOP);
    }
    return jm::Records(training_).info(run);
}

double Evaluator::duel(Benchmark& benchmark, const Weights& first, const Weights& second) {
    const std::uint64_t seed = seeds_.below(1U << 30U);
    const jm_run_info& one = search(benchmark, first, seed);
    const jm_run_info& other = search(benchmark, second, seed);
    if (one.violation != other.violation) {
        return one.violation < other.violation ? 1 : -1;
    }
    const double lead = other.objective - one.objective;
    if (one.violation > 0 || std::abs(lead) <= FeatureExtractor::tolerance(one.objective)) {
        return 0;
    }
    benchmark.differences += std::abs(lead);
    ++benchmark.decided;
    return std::clamp(lead * benchmark.decided / benchmark.differences, -widest_lead, widest_lead);
}

double Evaluator::duel(const Weights& first, const Weights& second) {
    return duel(learning_.next(), first, second);
}

Match Evaluator::match(std::string name, const Weights& challenger, const Weights& incumbent,
                       std::size_t duels) {
    Match match{std::move(name)};
    const auto hopeless = static_cast<std::size_t>(1.5 * std::sqrt(duels));
    for (std::size_t played = 0; played < duels && match.losses <= match.wins + hopeless;
         ++played) {
        const double lead = duel(held_out_.next(), challenger, incumbent);
        if (lead == 0) {
            ++match.ties;
        } else {
            ++(lead > 0 ? match.wins : match.losses);
        }
    }
    return match;
}

}  // namespace apprentice::transfer
