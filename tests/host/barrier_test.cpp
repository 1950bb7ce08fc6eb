#include "harness.hpp"

namespace journeyman {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class Barrier : public HostTest {
protected:
    std::vector<std::string> tables_pried() {
        request.solver = "pry";
        std::vector<std::string> tables;
        for (const auto& [name, note] : solve({}).statistics.notes()) {
            tables.push_back(name);
        }
        return tables;
    }
};

// It declares a search feature that the domain has, one that it lacks, and three instance features.
TEST_F(Barrier, AnExpertGetsOnlyTheSearchFeaturesThatItDeclaresAndTheDomainOffers) {
    EXPECT_THAT(tables_pried(), ElementsAre(JM_TABLE_DISTANCE));
    EXPECT_THAT(prepared->named->solver_view().grants(), ElementsAre("distance"));
}

TEST_F(Barrier, DenyingClosesIt) {
    request.permissions.denied = {"distance"};
    EXPECT_THAT(tables_pried(), IsEmpty());
    EXPECT_THAT(prepared->named->solver_view().grants(), IsEmpty());
}

TEST_F(Barrier, AllowingOpensOneFeatureAndNoOther) {
    request.permissions.allowed = {"heuristic_names"};
    EXPECT_THAT(tables_pried(), UnorderedElementsAre(JM_TABLE_DISTANCE, JM_TABLE_HEURISTIC_NAMES));
    request.permissions.allowed = {"holes"};
    EXPECT_THAT(tables_pried(), UnorderedElementsAre(JM_TABLE_DISTANCE, JM_TABLE_MATRICES));
}

TEST_F(Barrier, HeuristicsHaveNamesWhereAllowed) {
    request.solver = "builder";
    request.permissions.allowed = {"heuristic_names"};
    solve([](jm::Search& search) {
        EXPECT_EQ(jm::HeuristicNames(search)(nudge), "nudge");
        EXPECT_EQ(jm::HeuristicNames(search)(mix), "mix");
    });
}

TEST_F(Barrier, RecordingMeasuresDistancesWithoutGrantingThem) {
    CollectedSteps collected;
    solve(
        [](jm::Search& search) {
            EXPECT_FALSE(jm::Distance(search));
            search.construct(0);
            search.apply({settle, 0, 0});
        },
        {&collected});
    ASSERT_EQ(collected.steps.size(), 1);
    EXPECT_DOUBLE_EQ(collected.steps[0].distance, 1.0 / 3);
    EXPECT_EQ(collected.steps[0].position_distance, 1);
}

TEST_F(Barrier, AConstructiveSolverReadsTheInstanceAndHandsInSolutions) {
    request.solver = "builder";
    const RunResult& result = solve([](jm::Search& search) {
        EXPECT_FALSE(jm::Matrices(search)("secrets"));
        EXPECT_FALSE(jm::HeuristicNames(search));
        const jm_matrix holes = jm::Matrices(search)("holes").value();
        const std::vector<std::int32_t> pegs(holes.values, holes.values + holes.rows);
        jm::Sequences(search).decode(pegs, 0);
    });
    EXPECT_EQ(objective(result), 0);
    EXPECT_EQ(result.steps, 0);
}

TEST_F(Barrier, ScoredSequencesBecomeResultsOnlyIfKept) {
    request.solver = "builder";
    const RunResult& result = solve([](jm::Search& search) {
        const std::vector<std::int32_t> items{3, 4, 5, 0, 0, 0, 3, 4, 4};
        std::array<double, 2> objectives{};
        std::array<double, 2> violations{};
        const jm::Sequences sequences(search);
        sequences.score(items.data(), std::array<std::uint64_t, 3>{0, 3, 6}, false,
                        objectives.data(), violations.data());
        EXPECT_THAT(objectives, ElementsAre(0, 12));
        sequences.score(items.data(), std::array<std::uint64_t, 3>{3, 6, 9}, true,
                        objectives.data(), violations.data());
    });
    EXPECT_EQ(objective(result), 1);
}

TEST_F(Barrier, UsingAnAbsentTableIsTheSolversFault) {
    EXPECT_THROW_WITH(solve([](jm::Search& search) { jm::Sequences(search).encode(0); }), Fault,
                      "not granted");
}

TEST_F(Barrier, AMissingRequirementIsRefusedBeforeTheSearch) {
    request.solver = "needy";
    EXPECT_THROW_WITH(prepare({}), BadInput, "--allow holes");
    request.permissions = {{"holes"}, {"distance"}};
    EXPECT_THROW_WITH(prepare({}), BadInput, "'distance', but it is denied");
    request.permissions = {{"hole"}, {}};
    EXPECT_THROW_WITH(prepare({}), BadInput, "'holes'");
    request.permissions = {{"holes"}, {"holes"}};
    EXPECT_THROW_WITH(prepare({}), BadInput, "both allowed and denied");
}

TEST_F(Barrier, AChildSearchHasItsOwnGrantsAndSeesOneObjective) {
    request.solver = "several";
    request.assignments = {"objectives=2"};
    const RunResult& result = solve([](jm::Search& search) {
        EXPECT_FALSE(jm::Distance(search));
        const std::array weights{0.5, 0.5};
        jm::Children(search).run("pry", jm::weighted_sum(weights.data()), 1, JM_NO_SLOT, 0);
    });
    EXPECT_THAT(result.statistics.notes(), ElementsAre(testing::Key(JM_TABLE_DISTANCE)));
}

}  // namespace
}  // namespace journeyman
