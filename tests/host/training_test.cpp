#include "training/training.hpp"

#include <thread>

#include "harness.hpp"
#include "loader/hang_guard.hpp"
#include "store/run_writer.hpp"
#include "store/schema.hpp"
#include "store/sources.hpp"

namespace journeyman {
namespace {

using testing::ElementsAre;

class Trainings : public HostTest {
protected:
    void store(std::optional<std::uint64_t> record_cap = default_record_cap) {
        prepare(descend);
        RunWriter writer(database, *prepared, {}, record_cap);
        writer.save(writer.execute(*run));
    }
    TrainingResult train(std::function<void(jm::Training&)> script, InstanceSet instance_set = {}) {
        script_training(std::move(script));
        TrainingRequest training_request;
        training_request.learner = &registry.learner("builder");
        training_request.model_path = folder.path("model");
        training_request.checkpoint_path = folder.path("checkpoint");
        training_request.warn = [&](std::string_view warning) { warnings.emplace_back(warning); };
        training_request.cancellation = cancellation;
        Practice practice(registry, *training_request.learner, std::move(instance_set));
        return Training(training_request, records, practice).run();
    }

    Database database = temporary_store();
    Records records;
    CancellationToken cancellation;
    std::vector<std::string> warnings;
};

TEST_F(Trainings, ALearnerReadsEveryStepOfEveryThreadInOrder) {
    request.threads = 2;
    request.budget = BudgetOption::steps(40'000);
    request.assignments = {"domain.maximise=true"};
    request.files = {{"far.pegs", "pegs: 90000"}};
    store();
    records.add_recorded(database, {});
    train([&](jm::Training& training) {
        const jm::Records view(training);
        ASSERT_EQ(view.count(), 1);
        const jm_run_info& info = view.info(0);
        EXPECT_EQ(jm::view(info.brief->grants), "distance|position_distance");
        EXPECT_EQ(jm::view(info.brief->signature), prepared->instance->signature());
        EXPECT_EQ(info.brief->heuristics[mix].kind, JM_CROSSOVER);
        EXPECT_EQ(jm::view(info.heuristic_names[mix]), "mix");

        std::size_t seen = 0;
        double current = 0;
        double best = jm::infinity;
        view.read(0, [&](const jm_steps& steps) {
            for (std::size_t i = 0; i < steps.count; ++i, ++seen) {
                ASSERT_EQ(steps.window[i], 1 + seen / 20'000);
                ASSERT_EQ(steps.heuristic[i], seen % 2);
                ASSERT_EQ(steps.cost_before[i], seen % 20'000 == 0 ? 90'000 : current);
                current =
                    steps.verdict[i] == JM_ACCEPTED ? steps.cost_after[i] : steps.cost_before[i];
                best = std::min(best, current);
            }
        });
        EXPECT_EQ(seen, 40'000);
        EXPECT_EQ(info.objective, best);
        training.save_model("model");
    });

    jm_steps steps{};
    steps.size = sizeof steps;
    for (const std::uint64_t first : {39'990, 7, 20'001}) {
        records.read(0, first, steps);
        EXPECT_EQ(steps.chain[0], first % 20'000 + 1);
    }
}

TEST_F(Trainings, UnrecordedUnfinishedAndRepeatedRunsAreLeftOut) {
    store();
    store();
    request.seed = 2;
    store(std::nullopt);
    request.seed = 3;
    store();
    database.execute("UPDATE runs SET status = 'unfinished' WHERE seed = 3");
    database.execute("UPDATE runs SET instance = 'seed ' || seed");
    records.add_recorded(database, {});
    ASSERT_EQ(records.count(), 1);
    EXPECT_EQ(jm::view(records.info(0).instance), "seed 1");
}

TEST_F(Trainings, AStepEditedOutOfRangeIsRefused) {
    store();
    database.execute("UPDATE steps SET heuristic = 3 WHERE step = 500");
    records.add_recorded(database, {});
    const auto script = [](jm::Training& training) {
        jm::Records(training).read(0, [](const jm_steps&) {});
    };
    EXPECT_THROW_WITH(train(script), BadInput, "run 1 is damaged");
}

TEST_F(Trainings, ModelsCheckpointsAndReportsReachTheUser) {
    const TrainingResult result = train([](jm::Training& training) {
        EXPECT_FALSE(jm::Practice(training).generates());
        training.save_checkpoint("halfway");
        training.save_model("weights");
        training.report(R"({"loss": 1})", "Loss 1");
    });
    EXPECT_EQ(support::read_file(folder.path("model")), "weights");
    EXPECT_EQ(support::read_file(folder.path("checkpoint")), "halfway");
    EXPECT_EQ(result.text, "Loss 1");
    EXPECT_THROW_WITH(train([](jm::Training&) {}), Fault, "without saving a model");
    EXPECT_THROW_WITH(train([](jm::Training& t) { t.report("[", ""); }), Fault, "no JSON object");
}

TEST_F(Trainings, AnInterruptEndsALearnerThatHangsAndKeepsItsModel) {
    const auto hang = [&] {
        const HangGuard guard(cancellation, 0.1);
        train([&](jm::Training& training) {
            training.save_model("so far");
            cancellation.cancel();
            std::this_thread::sleep_for(std::chrono::hours(1));
        });
    };
    EXPECT_EXIT(hang(), testing::ExitedWithCode(130), "the learner 'builder' did not stop");
    EXPECT_EQ(support::read_file(folder.path("model")), "so far");
}

TEST_F(Trainings, TheInstanceOfARecordedRunIsLoadedFromTheStore) {
    store();
    keep_sources(database, *prepared);
    records.add_recorded(database, {});
    train([&](jm::Training& training) {
        const jm::Practice view(training);
        const jm::Practice::Exercise exercise = view.open_recorded(0);
        EXPECT_EQ(jm::view(view.describe(exercise).hash), prepared->instance->hash());
        EXPECT_EQ(jm::view(view.describe(exercise).signature), prepared->instance->signature());
        database.execute("DELETE FROM inputs");
        EXPECT_EQ(view.open_recorded(0), nullptr);
        training.save_model("weights");
    });
    EXPECT_THAT(warnings, ElementsAre(testing::HasSubstr("does not hold the instance's files")));
}

TEST_F(Trainings, ALearnerHasSearchesRunAndReadsTheirSteps) {
    prepare(descend);
    const Plugin& domain = registry.domain("pegs");
    const InstanceSet instance_set{&domain, Settings(domain.parameters()), {}, request.files};
    const auto script = [](jm::Training& training) {
        const jm::Practice view(training);
        ASSERT_EQ(view.given(), 1);
        jm::Practice::Request training_request;
        training_request.solver = "plain";
        training_request.steps = 500;
        training_request.record = true;
        const std::size_t number = view.practise(view.generate(2, 6), training_request);
        EXPECT_EQ(jm::Records(training).info(number).recorded_steps, 500);

        double last_hole = 0;
        view.study(view.open_given(0), [&](jm::Search& search) {
            last_hole = jm::Matrices(search)("holes").value().values[2];
            EXPECT_FALSE(jm::HeuristicNames(search));
        });
        EXPECT_EQ(last_hole, 5);
        training.save_model("weights");
    };
    EXPECT_TRUE(train(script, instance_set).saved);
    EXPECT_THROW_WITH(train([](jm::Training& t) { jm::Practice(t).open_given(1); }, instance_set),
                      Fault, "instance 1 and 1 are given");
}

}  // namespace
}  // namespace journeyman
