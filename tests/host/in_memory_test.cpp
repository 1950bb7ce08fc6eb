// Plugins and arrays that a caller makes in memory, and domains that leave out what is optional.
#include <gmock/gmock.h>

#include "common/array_file.hpp"
#include "harness.hpp"
#include "journeyman/domain.hpp"
#include "library/evaluate.hpp"
#include "library/generate.hpp"
#include "library/solve.hpp"
#include "store/run_description.hpp"

namespace journeyman {
namespace {

struct Target {
    int number;
    std::string code{};
};

// Finds the number that its plugin points to. It has only what is required.
class Guess {
public:
    static jm::DomainAbout about() { return {{"guess", "", {}}}; }
    explicit Guess(const jm::LoadRequest& request) : target_(*static_cast<Target*>(request.user)) {}
    jm::InstanceInfo info() const {
        jm::InstanceInfo info;
        info.objectives = {{"miss", ""}};
        info.inputs_hash = target_.code;
        return info;
    }

    using Solution = int;
    class Context {
    public:
        Context(const Guess& domain, jm::Host, std::uint64_t) : target_(domain.target_.number) {}
        static jm::Heuristics<Context, Solution> heuristics() {
            return {{"up", JM_MUTATION, [](Context&, jm::Move&, int& guess) { ++guess; }},
                    {"closer", JM_LOCAL_SEARCH, JM_USES_DEPTH, &Context::closer},
                    {"sum", JM_CROSSOVER, &Context::sum}};
        }
        void construct(int& guess, const jm_preference*) const { guess = 0; }
        jm::Value value(int guess) const { return std::abs(guess - target_); }

    private:
        void closer(jm::Move&, int& guess) const { guess += (target_ - guess) / 2; }
        void sum(jm::Move&, int& guess, const int& mate) const { guess += mate; }

        int target_;
    };

private:
    Target target_;
};

// Runs the script that its plugin points to.
struct Pointed {
    static jm::SolverAbout about() { return {{"pointed", "", {}}}; }
    explicit Pointed(const jm::SolverRequest& request)
        : script(*static_cast<Script*>(request.user)) {}
    void run(jm::Search& search) const { script(search); }
    std::string inputs_hash() const { return code; }

    Script script;
    static inline std::string code;
};

template <class Data>
Plugin made_in_memory(const jm_plugin* model, Data data, std::string_view identity) {
    const auto owner = std::make_shared<std::pair<jm_plugin, Data>>(*model, std::move(data));
    owner->first.user = &owner->second;
    return {&owner->first, identity, owner};
}

class InMemory : public testing::Test {
protected:
    InMemory() {
        options.domain = "guess";
        options.solver = "pointed";
        options.budget = BudgetOption::steps(10);
    }

    Registry with(Target target, Script script = descend, std::string_view identity = "") const {
        return registry
            .with(made_in_memory(jm::domain_plugin<Guess>(), std::move(target), identity))
            .with(made_in_memory(jm::expert_plugin<Pointed>(), std::move(script), ""));
    }
    std::string identity(const Registry& plugins) const {
        return describe_configuration(PreparedRun(plugins, options), {}).hash;
    }

    const Registry registry = Registry::load(support::build_path(""));
    RunOptions options;
    support::Folder folder;
};

TEST_F(InMemory, EachPluginGetsItsOwnPointerAndEachHeuristicItsFunction) {
    std::vector<double> costs;
    const Script script = [&](jm::Search& search) {
        costs.push_back(search.construct(0).cost);
        costs.push_back(search.apply({0, 0, 0}).cost);
        costs.push_back(search.apply({1, 0, 1}).cost);
        jm::Call sum(2, 0, 0);
        sum.mate = 1;
        costs.push_back(search.apply(sum).cost);
    };
    const Registry first = with({21}, script);
    const Registry second = with({101}, script);
    solve(first, options);
    const SolveResult stored = solve(second, options, {}, folder.path("runs.db"));
    EXPECT_THAT(costs, testing::ElementsAre(21, 20, 10, 9, 101, 100, 50, 49));
    EXPECT_THAT(stored.objectives(0), testing::ElementsAre(49));
    EXPECT_THROW_WITH(registry.domain("guess"), BadInput, "guess");
}

TEST_F(InMemory, CodeThatDiffersMakesAnotherRun) {
    const std::string plain = identity(with({5}));
    EXPECT_EQ(identity(with({5})), plain);
    EXPECT_NE(identity(with({5}, descend, "edited")), plain);
    EXPECT_NE(identity(with({5, "a jar"})), plain);
    Pointed::code = "a jar";
    EXPECT_NE(identity(with({5})), plain);
    Pointed::code = "";
}

TEST_F(InMemory, TablesRecognitionAndGeneratorsGetThePointer) {
    struct Tables {
        jm_domain domain;
        jm_domain_generator generator;
        std::string word;
    } tables{
        *static_cast<const jm_domain*>(jm::domain_plugin<Guess>()->table(JM_TEXT(JM_TABLE_DOMAIN))),
        {sizeof(jm_domain_generator), {}, nullptr, nullptr},
        "riddle"};
    tables.domain.user_recognise = [](void* user, const jm_file* files, std::uint32_t) {
        return jm::view(files->content) == static_cast<Tables*>(user)->word ? 2U : 0U;
    };
    tables.generator.user_generate = [](void* user, std::uint64_t, std::uint64_t, jm_settings,
                                        jm_sink output, jm_sink) -> jm_status {
        jm::Sink{output}(static_cast<Tables*>(user)->word);
        return JM_OK;
    };
    jm_plugin plugin = *jm::domain_plugin<Guess>();
    plugin.name = jm::text("tsp");
    plugin.table = nullptr;
    plugin.user = &tables;
    plugin.user_table = [](void* user, jm_text name) -> const void* {
        if (jm::view(name) == JM_TABLE_GENERATOR) {
            return &static_cast<Tables*>(user)->generator;
        }
        return jm::view(name) == JM_TABLE_DOMAIN ? &static_cast<Tables*>(user)->domain : nullptr;
    };
    const Registry wider = registry.with({&plugin, "", nullptr});
    EXPECT_EQ(wider.plugins().size(), registry.plugins().size());
    EXPECT_EQ(generate(wider, {"tsp", 5}).content, "riddle");
    EXPECT_EQ(wider.domain_for({{"a", "riddle"}}).user(), &tables);
}

TEST_F(InMemory, ADomainWithoutFilesSaysSo) {
    EXPECT_THROW_WITH(with({5}).domain_for({{"a.txt", "what"}}), BadInput, "add --domain");
    options.start = {"start.txt", "3"};
    EXPECT_THROW_WITH(solve(with({5}), options), BadInput,
                      "start.txt: the domain 'guess' reads no solutions");
}

// Going round in order costs 1 + 2 + 3 + 4, and any other way takes an arc of 50.
const std::vector<double> one_way{0, 1, 50, 50, 50, 0, 2, 50, 50, 50, 0, 3, 4, 50, 50, 0};

TEST_F(InMemory, AnArrayServesWhereAMatrixFileDoes) {
    const InputFile matrix = array_file("matrix", {one_way.data(), 4, 4});
    options.solver = "simple";
    options.budget = BudgetOption::steps(300);
    options.domain = "tsp";
    options.files = {matrix};
    EXPECT_THAT(solve(registry, options).objectives(0), testing::ElementsAre(10));

    options.files = {{"stops.csv", "name,x,y\nDepot,0,0\na,0,9\nb,9,9\nc,9,0\n"}};
    options.set_files = {matrix};
    for (const char* domain : {"tsp", "cvrp"}) {
        options.domain = domain;
        EXPECT_THAT(solve(registry, options).objectives(0), testing::ElementsAre(10)) << domain;
    }

    const std::string before = identity(registry);
    std::vector<double> changed = one_way;
    changed[2] = 51;
    options.set_files = {array_file("matrix", {changed.data(), 4, 4})};
    EXPECT_NE(identity(registry), before);

    changed[2] = -1;
    options.set_files = {array_file("matrix", {changed.data(), 4, 4})};
    EXPECT_THROW_WITH(solve(registry, options), BadInput, "matrix: the entry [0, 2] is -1");
    options.set_files = {array_file("matrix", {changed.data(), 2, 8})};
    EXPECT_THROW_WITH(solve(registry, options), BadInput, "2 rows and 8 columns");
    options.set_files = {{"matrix", matrix.content.substr(0, 200)}};
    EXPECT_THROW_WITH(solve(registry, options), BadInput, "no whole array");
    options.set_files = {{"capacity", matrix.content}};
    EXPECT_THROW_WITH(solve(registry, options), BadInput, "'capacity' must be a number");
}

TEST(ArrayFile, IsReadInAnyTypeAndOrder) {
    const auto numpy = [](const std::string& header, const std::string& data) {
        return std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' +
               header + data;
    };
    std::vector<double> numbers;
    const auto matrix = read_array(
        numpy("{'descr': '|i1', 'fortran_order': True, 'shape': (2, 3), }\n", "\1\4\2\5\3\xff"),
        numbers);
    ASSERT_TRUE(matrix);
    EXPECT_EQ(matrix->columns, 3);
    EXPECT_THAT(numbers, testing::ElementsAre(1, 2, 3, 4, 5, -1));
    for (const char* header :
         {"{'descr': '|i1', 'shape': (1, 1, 2)}", "{'descr': '|S1', 'shape': (2,)}",
          "{'descr': '|i1', 'shape': (3,)}", "{'descr': '|i1', 'shape': (2",
          "{'descr': '|i1', 'shape': (4294967295, 4294967295)}", ""}) {
        EXPECT_FALSE(read_array(numpy(header, "\1\2"), numbers)) << header;
    }
}

}  // namespace
}  // namespace journeyman
