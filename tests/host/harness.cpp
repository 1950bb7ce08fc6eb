#include "harness.hpp"

namespace journeyman {
namespace {

Script search_script;
std::function<void(jm::Training&)> training_script;

enum Role : std::uint8_t { plain, builder, needy, several };

template <Role role>
struct Scripted {
    static jm::SolverAbout about() {
        const jm::SolverAbout abouts[]{
            {{"plain", "", {jm::parameter::boolean("maximise", false, "Clashes with pegs'.")}}},
            {{"builder", "", {}}, JM_SINGLE_OBJECTIVE | JM_CONSTRUCTIVE, "", "holes|sequences"},
            {{"needy", "", {}}, JM_SINGLE_OBJECTIVE, "distance|holes"},
            {{"several", "", {}}, JM_MULTI_OBJECTIVE | JM_DECOMPOSES, "", "", "pry"}};
        return abouts[role];
    }
    static jm::Parameters training_parameters() { return {}; }
    static void train(jm::Training& training) { training_script(training); }

    explicit Scripted(const jm::SolverRequest& /*request*/) {}
    void run(jm::Search& search) const { search_script(search); }
};

}  // namespace

HostTest::HostTest() {
    registry.add(jm::expert_plugin<Scripted<plain>>());
    registry.add(jm::learner_plugin<Scripted<builder>>());
    registry.add(jm::expert_plugin<Scripted<needy>>());
    registry.add(jm::expert_plugin<Scripted<several>>());
    request.files = {{"three.pegs", "pegs: 3 4 5"}};
    request.solver = "plain";
    request.budget = BudgetOption::steps(1000);
}

void HostTest::prepare(Script script) {
    search_script = std::move(script);
    run.reset();
    prepared.emplace(registry, request);
    run.emplace(*prepared);
}

RunResult& HostTest::solve(Script script, const Recording& recording) {
    prepare(std::move(script));
    return run->execute(recording);
}

void HostTest::script_training(std::function<void(jm::Training&)> script) {
    training_script = std::move(script);
}

double HostTest::objective(const RunResult& result) const {
    return prepared->instance->natural(result.solutions.at(0)->objectives).front();
}

void descend(jm::Search& search) {
    double cost = search.construct(0).cost;
    while (!search.done()) {
        const jm::Outcome outcome = search.apply({search.steps() % 2 == 0 ? nudge : settle, 0, 1});
        search.judge(outcome.cost <= cost);
        if (outcome.cost <= cost) {
            cost = outcome.cost;
            search.swap(0, 1);
        }
    }
}

void CollectedSteps::accept(StepBatch batch) {
    const std::scoped_lock lock(mutex);
    steps.insert(steps.end(), batch.steps.begin(), batch.steps.end());
    events.insert(events.end(), batch.events.begin(), batch.events.end());
}

}  // namespace journeyman
