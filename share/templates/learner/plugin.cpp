// Learns how often each kind of heuristic improves a solution, and calls it so often. Put your own
// method in its place; journeyman/learner.hpp lists all that a training may ask for.
#include <journeyman/learner.hpp>
#include <journeyman/reader.hpp>

namespace {

// For mutation, ruin, local search, crossover and all else.
using Weights = std::array<double, 5>;

static std::size_t kind_of(const jm_heuristic& heuristic) {
    return std::min<std::size_t>(heuristic.kind, Weights().size() - 1);
}

class Learner {
public:
    static jm::SolverAbout about() {
        return {{"my_learner", "Calls the kinds of heuristic that have improved most often", {}}};
    }

    static jm::Parameters training_parameters() {
        return {
            jm::parameter::string("teacher", "adaphh", "Who searches if no run is recorded."),
            jm::parameter::integer("searches", "3", 1, 1000, "On so many generated instances.")};
    }

    static void train(jm::Training& training) {
        const jm::Records records(training);
        if (records.count() == 0) {
            practise(training);
        }
        Weights improvements{1, 1, 1, 1, 1};
        for (std::size_t run = 0; run < records.count() && !training.should_stop(); ++run) {
            training.progress("counting", 1.0 * run / records.count());
            const jm_heuristic* heuristics = records.info(run).brief->heuristics;
            records.read(run, [&](const jm_steps& steps) {
                for (std::size_t step = 0; step < steps.count; ++step) {
                    improvements[kind_of(heuristics[steps.heuristic[step]])] +=
                        steps.cost_after[step] < steps.cost_before[step];
                }
            });
        }
        // A model is any bytes that the constructor can read.
        std::string model;
        for (const double count : improvements) {
            model += std::to_string(count) + "\n";
        }
        training.save_model(model);
        const std::string runs = std::to_string(records.count());
        training.report(R"({"runs": )" + runs + "}", "Learned from " + runs + " runs.");
    }

    explicit Learner(const jm::SolverRequest& request) {
        Weights weights{1, 1, 1, 1, 1};
        if (request.model) {
            jm::Reader reader(*request.model);
            for (double& weight : weights) {
                weight = reader.real("a weight", 1, 1e18);
            }
            reader.expect_end();
        }
        double sum = 0;
        for (const jm_heuristic& heuristic : request.brief.heuristics()) {
            sums_.push_back(sum += std::sqrt(weights[kind_of(heuristic)]));
        }
    }

    // It may run on several threads at once, so all that changes is local.
    void run(jm::Search& search) const {
        enum : jm::Slot { current, candidate };
        jm::Random random(search.seed());
        double cost = search.construct(current).cost;
        while (!search.done()) {
            const auto drawn =
                std::lower_bound(sums_.begin(), sums_.end(), random.uniform(0, sums_.back()));
            const double next =
                search.apply(jm::Call(drawn - sums_.begin(), current, candidate)).cost;
            search.judge(next <= cost);
            if (next <= cost) {
                search.swap(current, candidate);
                cost = next;
            }
        }
    }

private:
    // The host adds these searches to the records.
    static void practise(const jm::Training& training) {
        const jm::Practice practice(training);
        jm::Practice::Request request;
        request.solver = training.settings().string("teacher");
        request.steps = 5000;
        request.record = true;
        for (std::size_t index = 0; index < practice.given(); ++index) {
            practice.practise(practice.open_given(index), request);
        }
        for (int seed = 0; practice.given() == 0 && seed < training.settings().integer("searches");
             ++seed) {
            practice.practise(practice.generate(50, training.seed() + seed), request);
        }
    }

    std::vector<double> sums_;  // Running sums of the heuristics' weights.
};

}  // namespace

JOURNEYMAN_LEARNER(Learner)
