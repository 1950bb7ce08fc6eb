#include <fmt/format.h>

#include "checks/test_instances.hpp"
#include "search/run.hpp"
#include "training/prepared_training.hpp"

namespace journeyman::conformance {
namespace {

constexpr std::uint64_t steps = 1000;
constexpr double training_seconds = 2;
// Saving and validating a model take longer than ending a search.
constexpr double training_grace_seconds = 30;

std::vector<const Plugin*> domains_for(const Candidate& solver) {
    if (!solver.options.domain.empty() || !solver.options.instances.empty()) {
        return {&choose_domain(solver.registry, solver.options.domain,
                               solver.options.domain.empty()
                                   ? read_files({solver.options.instances[0]})
                                   : std::vector<InputFile>())};
    }
    std::vector<const Plugin*> domains;
    for (const Plugin& plugin : solver.registry.plugins()) {
        if (plugin.kind() == JM_DOMAIN) {
            domains.push_back(&plugin);
        }
    }
    return domains;
}

// The learner is given two recorded runs of the domain's usual solver. Throws BadInput if it
// refuses the domain.
InputFile train_briefly(const Candidate& learner, const Plugin& domain) {
    TrainingOptions options;
    options.learner = learner.plugin.name();
    options.out = learner.folder + "/" + domain.name() + ".model";
    options.domain = domain.name();
    options.seconds = training_seconds;
    auto [request, instance_set] = prepare_training(learner.registry, options, "");
    request.warn = [](std::string_view /*message*/) {};
    Practice practice(learner.registry, learner.plugin, std::move(instance_set));
    Records records;
    for (const std::uint64_t seed : {1, 2}) {
        practice.practise(practice.generate(40, seed),
                          {sizeof(jm_practice_request), 1, {}, {}, nullptr, seed, steps, 0},
                          records);
    }
    const double seconds = Training(std::move(request), records, practice).run().seconds;
    require(seconds < training_seconds + training_grace_seconds,
            fmt::format("given {} s, it trained for {:.0f}", training_seconds, seconds));
    return read_file(options.out);
}

bool decomposes(const Plugin& solver) { return (solver.solver().traits & JM_DECOMPOSES) != 0; }

// One that decomposes is never named. It steps in for an expert of one objective.
const Plugin& solver_to_name(const Candidate& solver) {
    for (const Plugin& other : solver.registry.plugins()) {
        if (decomposes(solver.plugin) && other.kind() == JM_EXPERT &&
            other.solver().traits == JM_SINGLE_OBJECTIVE) {
            return other;
        }
    }
    return solver.plugin;
}

RunOptions request_for(const Candidate& solver, const Plugin& domain, const InputFile& file) {
    RunOptions request;
    request.files = {file};
    request.domain = domain.name();
    request.solver = solver_to_name(solver).name();
    request.assignments = solver.options.assignments;
    request.budget = BudgetOption::steps(steps);
    if (!solver.options.model.empty()) {
        request.model = read_file(solver.options.model);
    }
    return request;
}

// A run on each domain that the solver accepts as it is. A learner that accepts none is trained for
// the first that it can be. Throws BadInput if there is none at all.
std::vector<RunOptions> requests(const Candidate& solver) {
    if (decomposes(solver.plugin) && solver.registry.decomposer() != &solver.plugin) {
        throw Skip(
            fmt::format("'{}' decomposes in its place", solver.registry.decomposer()->name()));
    }
    std::vector<RunOptions> accepted;
    std::string refusal = "there is no instance to test on; give some --instances";
    for (const bool trained : {false, true}) {
        for (const Plugin* domain : domains_for(solver)) {
            const std::vector<InputFile> files =
                test_instance_files(*domain, solver.options, Scale::small);
            if (files.empty() || (trained && (!accepted.empty() || !solver.options.model.empty() ||
                                              solver.plugin.kind() != JM_LEARNER))) {
                continue;
            }
            try {
                RunOptions request = request_for(solver, *domain, files.back());
                if (trained) {
                    request.model = train_briefly(solver, *domain);
                }
                const bool decomposed = PreparedRun(solver.registry, request).decomposer != nullptr;
                if (decomposed == decomposes(solver.plugin) || !solver.options.domain.empty()) {
                    accepted.push_back(request);
                }
            } catch (const BadInput& bad) {
                refusal = trained ? refusal : bad.what();
            }
        }
    }
    if (accepted.empty()) {
        throw BadInput(refusal);
    }
    return accepted;
}

void on_requests(const Candidate& solver, const std::function<void(RunOptions&)>& test) {
    for (RunOptions& request : requests(solver)) {
        under("on " + request.domain, [&] { test(request); });
    }
}

std::vector<double> outcome_of(const PreparedRun& prepared) {
    Run run(prepared);
    const RunResult& result = run.execute();
    require(!result.solutions.empty() || result.nearest_miss, "it made no solution");
    std::vector<double> outcome;
    for (const SolutionPointer& solution : result.solutions) {
        outcome.insert(outcome.end(), solution->objectives.begin(), solution->objectives.end());
    }
    for (const HeuristicCounts& counts : result.statistics.counts()) {
        outcome.push_back(static_cast<double>(counts.calls));
        outcome.push_back(static_cast<double>(counts.accepted));
    }
    return outcome;
}

void searches(const Candidate& solver) {
    on_requests(solver, [&](const RunOptions& request) {
        outcome_of(PreparedRun(solver.registry, request));
    });
}

void verdicts(const Candidate& solver) {
    if ((solver.plugin.solver().traits & JM_SINGLE_OBJECTIVE) == 0) {
        throw Skip("only solvers of one objective teach");
    }
    std::uint64_t calls = 0;
    std::uint64_t accepted = 0;
    on_requests(solver, [&](const RunOptions& request) {
        const PreparedRun prepared(solver.registry, request);
        Run run(prepared);
        for (const HeuristicCounts& counts : run.execute().statistics.counts()) {
            calls += counts.calls;
            accepted += counts.accepted;
        }
    });
    require(calls == 0 || accepted > 0, fmt::format("it accepted none of {} calls", calls));
}

// One strategy serves both runs, so that state kept in it shows.
void repeat(const Candidate& solver, std::uint32_t threads) {
    on_requests(solver, [&](RunOptions& request) {
        request.threads = threads;
        const PreparedRun prepared(solver.registry, request);
        const std::vector<double> first = outcome_of(prepared);
        require(outcome_of(prepared) == first, "two runs with one seed and step budget differed");
    });
}

void features(const Candidate& solver) {
    const std::vector<std::string> wanted = jm::split(jm::view(solver.plugin.solver().wanted));
    if (wanted.empty()) {
        throw Skip("it wants no feature");
    }
    on_requests(solver, [&](RunOptions& request) {
        std::ranges::copy_if(wanted, std::back_inserter(request.permissions.denied),
                             is_search_feature);
        outcome_of(PreparedRun(solver.registry, request));
    });
}

void returns_in_time(const Candidate& solver) {
    constexpr double seconds = 0.02;
    on_requests(solver, [&](RunOptions& request) {
        request.budget = BudgetOption::seconds(seconds);
        request.clock = ClockKind::cpu;
        const PreparedRun prepared(solver.registry, request);
        Run run(prepared);
        Stopwatch clock(ClockKind::cpu);
        run.execute();
        require(clock.read() < seconds + grace_seconds,
                fmt::format("given {} s, it searched for {:.1f}", seconds, clock.read()));
    });
}

void training(const Candidate& learner) {
    std::string refusal = "no domain has a generator";
    for (const RunOptions& usual : requests(learner)) {
        RunOptions request = usual;
        try {
            request.model = train_briefly(learner, learner.registry.domain(request.domain));
        } catch (const BadInput& bad) {
            refusal = bad.what();
            continue;
        }
        under("with the model that it trained on " + request.domain,
              [&] { outcome_of(PreparedRun(learner.registry, request)); });
        return;
    }
    throw Skip(refusal);
}

constexpr Test of_solvers[]{
    {"searches", "It makes a solution on every domain that it accepts, by lawful calls.",
     "construct into a slot before you read it, reserve all slots past the first two, and let "
     "jm::Halt pass.",
     searches},
    {"verdicts", "It says which calls it accepts.",
     "call 'judge' after each call or chain of calls; learners learn acceptance from that.",
     verdicts},
    {"seeds", "The same seed and steps give the same result.",
     "draw only from jm::Random(search.seed()), keep all state inside 'run', and read no clock but "
     "the search's.",
     [](const Candidate& solver) { repeat(solver, 1); }},
    {"threads", "So they do on two threads.",
     "'run' is called on all threads at once, so change nothing that they share.",
     [](const Candidate& solver) { repeat(solver, 2); }},
    {"features", "It does without the search features that it only wants.",
     "test a feature's table before you use it, or list the feature as required.", features},
    {"deadlines", "It returns soon after the time is up.",
     "ask search.expired() inside long loops that make no calls.", returns_in_time},
    {"training", "Training ends in time, and its model searches.",
     "ask should_stop() as you train, then save a model that your constructor reads.", training},
};

}  // namespace

std::span<const Test> solver_tests(bool of_a_learner) {
    return std::span(of_solvers).first(std::size(of_solvers) - (of_a_learner ? 0 : 1));
}

}  // namespace journeyman::conformance
