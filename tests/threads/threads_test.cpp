// Every way in which threads share something: an instance, a strategy, meetings, parts of a
// solution, archives, children, the writer of steps, and the status that a watchdog reads.
#include <gmock/gmock.h>

#include "search/generator.hpp"
#include "store/run_writer.hpp"
#include "store/schema.hpp"
#include "support/files.hpp"
#include "workers/watchdog.hpp"

namespace journeyman {
namespace {

const Registry& plugins() {
    static const Registry registry = Registry::load(support::build_path(""));
    return registry;
}

RunOptions request_for(const std::string& solver, const std::string& domain, std::uint64_t size) {
    const Plugin& plugin = plugins().domain(domain);
    RunOptions request;
    request.files = {
        {"made", generate_instance(plugin, size, 1, Settings(plugin.other_parameters()))}};
    request.domain = domain;
    request.solver = solver;
    request.threads = 3;
    request.budget = BudgetOption::steps(6000);
    return request;
}

InputFile model(const std::string& name) {
    return read_file(support::build_path("share/journeyman/models/" + name + ".safetensors"));
}

std::vector<Objectives> recorded_and_watched(const RunOptions& request) {
    const PreparedRun prepared(plugins(), request);
    Run run(prepared);
    Database database = temporary_store();
    RunWriter writer(database, prepared, {}, 100'000);
    const Watchdog watchdog(300, "it hangs", [&] { return run.status().progress; });
    const std::jthread onlooker([&](const std::stop_token& stop) {
        for (std::uint64_t seen = 0; !stop.stop_requested();) {
            const std::uint64_t steps = run.status().steps;
            EXPECT_GE(steps, std::exchange(seen, steps));
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    });
    const RunResult& result = writer.execute(run);
    writer.save(result);
    EXPECT_EQ(database.integer("SELECT count(*) FROM steps"), result.recorded_steps);
    std::vector<Objectives> found;
    found.reserve(result.solutions.size());
    for (const SolutionPointer& solution : result.solutions) {
        found.push_back(solution->objectives);
    }
    return found;
}

void expect_repeats(const RunOptions& request) {
    const std::vector<Objectives> first = recorded_and_watched(request);
    EXPECT_THAT(first, testing::Not(testing::IsEmpty())) << request.domain;
    EXPECT_EQ(recorded_and_watched(request), first) << request.domain;
}

TEST(Threads, AnnealTogetherAndInParts) {
    expect_repeats(request_for("anneal", "cvrp", 50));
    expect_repeats(request_for("anneal", "cvrp", 1500));
    expect_repeats(request_for("anneal", "vrptw", 100));
    expect_repeats(request_for("anneal", "tsp", 1500));
}

TEST(Threads, PoolTheirFronts) {
    expect_repeats(request_for("pls", "motsp", 40));
    expect_repeats(request_for("pls", "mocvrp", 20));
    expect_repeats(request_for("moead", "motsp", 30));
}

TEST(Threads, RunChildren) { expect_repeats(request_for("anneal", "motsp", 30)); }

TEST(Threads, ShareAModel) {
    RunOptions apprentice = request_for("apprentice", "vrptw", 30);
    apprentice.model = model("apprentice");
    apprentice.assignments = {"heuristics=classic"};
    expect_repeats(apprentice);

    RunOptions cnh = request_for("cnh", "mocvrp", 10);
    cnh.model = model("cnh-mocvrp");
    cnh.assignments = {"backend=cpu", "preferences=9"};
    expect_repeats(cnh);
}

TEST(Threads, StopTogetherAtATargetOrOnTime) {
    RunOptions request = request_for("anneal", "cvrp", 100);
    request.budget = BudgetOption::seconds(0.2);
    const std::vector<Objectives> found = recorded_and_watched(request);
    ASSERT_EQ(found.size(), 1);
    request.budget = BudgetOption::seconds(200);
    request.target = 1.5 * found[0][0];
    EXPECT_LE(recorded_and_watched(request).at(0)[0], request.target);
}

}  // namespace
}  // namespace journeyman
