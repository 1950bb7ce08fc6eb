// Runs a solver or a trainer that a test has scripted, inside the test program, on `pegs`.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <mutex>

#include "journeyman/learner.hpp"
#include "search/run.hpp"
#include "support/files.hpp"

namespace journeyman {

enum PegHeuristic : std::uint8_t { nudge, settle, mix };

using Script = std::function<void(jm::Search&)>;

class HostTest : public testing::Test {
protected:
    HostTest();

    // These two make `prepared` and `run` anew from `request`.
    void prepare(Script script);
    RunResult& solve(Script script, const Recording& recording = {});

    static void script_training(std::function<void(jm::Training&)> script);
    // The objective of the only solution, in its natural sign.
    double objective(const RunResult& result) const;

    // The scripted solvers are `plain`, `builder` (constructive), `needy` (requires features) and
    // `several` (multi-objective). All run the same script.
    Registry registry = Registry::load(support::build_path("tests"));
    RunOptions request;
    std::optional<PreparedRun> prepared;
    std::optional<journeyman::Run> run;
    support::Folder folder;
};

// Nudges and settles in turn until the budget is spent, and rejects what is worse.
void descend(jm::Search& search);

struct CollectedSteps : StepSink {
    void accept(StepBatch batch) override;

    std::mutex mutex;
    std::vector<Step> steps;
    std::vector<Event> events;
};

}  // namespace journeyman

#define EXPECT_THROW_WITH(statement, Exception, words) \
    EXPECT_THAT([&] { statement; }, testing::ThrowsMessage<Exception>(testing::HasSubstr(words)))
