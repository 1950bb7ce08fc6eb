// The files of maxsat, binpacking and flowshop, through the program.
#include <algorithm>
#include <sstream>

#include "domains/tours/commands.hpp"

namespace {

using nlohmann::json;
using testing::HasSubstr;
using tours::expect_refusal;
using tours::result_of;
using tours::Words;

Words split(const std::string& text, char separator) {
    Words parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) {
        parts.push_back(part);
    }
    return parts;
}

struct HyflexFiles : testing::Test {
    std::string file(const std::string& content) {
        return folder.write("file" + std::to_string(++files), content);
    }
    double value(const std::string& instance, const std::string& solution, Words more = {}) {
        more.insert(more.begin(), {"evaluate", instance, "--solution", file(solution)});
        return result_of(more)["objectives"][0];
    }
    static json solve(Words arguments) {
        arguments.insert(arguments.end(), {"--solver", "simple", "--set", "heuristics=classic"});
        return tours::solutions_of(arguments, 300)[0];
    }

    support::Folder folder;
    int files = 0;
    const std::string formula = "p cnf 3 4\n1 2 0\n-1 0\n-2 3 0\n-3 0\n";
    const std::string items = "4\n10\n6\n3\n5\n4\n";
    const std::string shop = "3 2\n3 1 4\n2 4 1\n";
};

// HyFlex lists sizes, where a solution file has the items' numbers.
std::string numbered_bins(const std::string& instance, const std::string& bins) {
    const Words lines = split(support::read_file(instance), '\n');
    std::multimap<double, std::size_t> unused;
    for (std::size_t line = 3; line < lines.size(); ++line) {
        unused.emplace(std::stod(lines[line]), line - 2);
    }
    std::string text;
    for (const std::string& bin : split(bins, '|')) {
        for (const std::string& size : split(bin, ' ')) {
            text += std::to_string(unused.extract(std::stod(size)).mapped()) + " ";
        }
        text += "\n";
    }
    return text;
}

TEST_F(HyflexFiles, EveryPublicInstanceLoadsAndHyflexsValuesAreReproduced) {
    SKIP_WITHOUT_BENCHMARKS();
    const auto table = [](const std::string& name) {
        return split(support::read_file(support::benchmark_path("chesc/" + name)), '\n');
    };
    std::map<Words, std::string> paths;
    for (const std::string& line : table("instances.csv")) {
        const Words row = split(line, ',');
        if (row[0] == "maxsat" || row[0] == "binpacking" || row[0] == "flowshop") {
            const std::string path = support::benchmark_path("chesc/" + row[2]);
            paths[{row[0], row[1]}] = path;
            EXPECT_EQ(result_of({"solve", path, "--solver", "simple", "--steps", "1"})["domain"],
                      row[0]);
        }
    }
    int checked = 0;
    for (const std::string& line : table("checks.csv")) {
        const Words row = split(line, ',');
        const auto path = paths.find({row[0], row[1]});
        if (path == paths.end()) {
            continue;
        }
        std::string solution = row[0] == "maxsat" ? row[3] : "";
        if (row[0] == "binpacking") {
            solution = numbered_bins(path->second, row[3]);
        }
        for (const std::string& job : row[0] == "flowshop" ? split(row[3], ' ') : Words{}) {
            solution += std::to_string(std::stoi(job) + 1) + " ";
        }
        EXPECT_NEAR(value(path->second, solution), std::stod(row[2]), 1e-14) << row[0];
        ++checked;
    }
    EXPECT_EQ(checked, 3);
}

TEST_F(HyflexFiles, GeneratedInstancesAreSolvedRepeatablyAndTheirSolutionsReadBack) {
    const std::map<std::string, Words> kinds{
        {"maxsat", {"any", "random", "planted", "mixed", "spin-glass", "circuit"}},
        {"binpacking", {"any", "uniform", "small", "large", "wide", "triplets", "bimodal"}},
        {"flowshop", {"uniform", "job-correlated", "machine-correlated"}}};
    const std::string instance = folder.path("instance");
    const std::string out = folder.path("best.sol");
    for (const auto& [domain, names] : kinds) {
        for (const std::string& kind : names) {
            const Words make{"generate", domain,         "--size", "50",
                             "--set",    "kind=" + kind, "--out",  instance};
            ASSERT_EQ(support::journeyman(make).status, 0) << kind;
            const Words search{instance, "--threads", "2", "--set", "crossover=true", "--out", out};
            const json best = solve(search);
            EXPECT_EQ(value(instance, support::read_file(out)), best["objectives"][0]) << kind;
            EXPECT_EQ(solve(search), best) << kind;
        }
    }
}

TEST_F(HyflexFiles, SmallInstancesAreSolvedAndDrawn) {
    EXPECT_EQ(solve({file(formula)})["satisfied"], 3);
    const std::string page = folder.path("page.html");
    const json packing = solve({file(items), "--plot", page});
    EXPECT_EQ(packing["bins"], json::parse("[[1,4],[3,2]]"));
    EXPECT_EQ(packing["loads"], json::parse("[10,8]"));
    EXPECT_THAT(support::read_file(page), HasSubstr("Bin 2: 8 of 10"));
    const json schedule = solve({file(shop), "--plot", page});
    EXPECT_EQ(schedule["order"], json::parse("[2,1,3]"));
    EXPECT_THAT(support::read_file(page), HasSubstr("<td>2</td><td>8</td><td>9</td>"));
}

TEST_F(HyflexFiles, EveryLayoutOfAnInstanceMeansTheSame) {
    for (const char* text :
         {"p cnf 3 4\n1 2 0\n-1 0\n-2 3 0\n-3 0\n",
          "\uFEFFc note\r\nP CNF 3 4\r\n1\r\n2 0 -1 0\r\nc note\r\n\r\n-2\t3 0 -3",
          "c new\n2 1 2 0\n2 -1 0\n2 -2 3 0\n2 -3 0\n",
          "p wcnf 3 4 9\n1 1 2 0\n1 -1 0\n1 -2 3 0\n1 -3 0\n",
          "p cnf 3 5\n1 2 1 0\n-1 0\n-2 3 0\n-3 0\n2 -2 0\n%\n0\n"}) {
        EXPECT_EQ(value(file(text), "s UNKNOWN\nv 1 2\nv -3 0\n"), 2) << text;
        EXPECT_EQ(value(file(text), "v 000"), 1) << text;
    }
    EXPECT_EQ(value(file("p cnf 1 2\n0\n1 0\n"), "v 1 0"), 1) << "an empty clause never holds";
    for (const char* text :
         {"4\n10\n6\n3\n5\n4\n", "name\r\nins 0\r\n 10.0 4\r\n6.0\r\n3\r\n5\r\n4",
          "1\n t4_00\n 1.0 4 2\n0.6\n0.3\n0.5\n0.4\n", "4\n10\n6 1\n3 1\n\n5 1\n4 1\n"}) {
        EXPECT_DOUBLE_EQ(value(file(text), "Bin 1: 1 4\n2,3\n"), 1 - (1 + 0.64) / 2) << text;
    }
    EXPECT_EQ(value(file("2\n10\n5 2\n2 5\n"), "1 2\n3 4 5 6 7\n"), 0);
    for (const char* text :
         {"3 2\n3 1 4\n2 4 1\n", "3,2\r\n3,2\r\n1,4\r\n4,1\r\n", "3\n2\n3 2\n1 4\n4 1\n",
          "3\n2\n\n3 1 4\n2 4 1\n",
          " instance a\n +++\n Some 3x2 instance\n 3 2\n 0 3 1 2\n 0 1 1 4\n 0 4 1 1\n +++ END\n",
          ("number of jobs, number of machines, initial seed, upper bound and lower bound :\n"
           " 3 2 873654221 9 9\nprocessing times :\n 3 1 4\n 2 4 1\n")}) {
        EXPECT_EQ(value(file(text), "3 2 1", {"--domain", "flowshop"}), 11) << text;
    }
    EXPECT_EQ(value(file("3 1 4\n2 4 1 7 7 7 7\n"), "3, 2, 1", {"--domain", "flowshop"}), 11);
}

TEST_F(HyflexFiles, TheUserSaysWhatARowIsWhereAShopsFileDoesNot) {
    // A transposed shop has the same makespan in the order of the file, so another is asked for.
    const std::string times = "1 2 3\n4 5 6\n9 1 1\n";
    for (const char* header : {"3 3\n", "3\n3\n", "", "M1 M2 M3\n"}) {
        const std::string path = file(header + times);
        expect_refusal({"solve", path, "--domain", "flowshop"}, {"rows=jobs", "rows=machines"});
        EXPECT_EQ(value(path, "3 1 2", {"--domain", "flowshop", "--set", "rows=jobs"}), 25);
        EXPECT_EQ(value(path, "3 1 2", {"--domain", "flowshop", "--set", "rows=machines"}), 23);
    }
    expect_refusal(
        {"solve", file("job,a,b\n1,5,6\n2,7,8\n"), "--domain", "flowshop", "--set", "rows=jobs"},
        {":1: the first column"});
    const std::string generated = folder.path("generated");
    support::journeyman({"generate", "flowshop", "--size", "20", "--out", generated});
    EXPECT_EQ(solve({generated})["order"].size(), 20);
}

TEST_F(HyflexFiles, AFileOfManyInstancesNeedsALabel) {
    const std::string packs = file("2\n u_00\n10 2 1\n5\n5\n u_01\n10 2 1\n2\n3\n");
    EXPECT_EQ(value(packs, "1 2", {"--set", "instance=u_01"}), 0.75);
    expect_refusal({"evaluate", packs, "--solution", packs}, {"'u_00' to 'u_01'", "instance="});
    const std::string header = "number of jobs :\n3 1 1 1 1\nprocessing times :\n";
    const std::string shops = file(header + "1 2 3\n" + header + "4 5 6\n");
    EXPECT_EQ(value(shops, "1 2 3", {"--set", "instance=2"}), 15);
}

TEST_F(HyflexFiles, BadInstancesAreRefusedWithLineAndCause) {
    for (const auto& [domain, text, cause] : std::vector<std::array<std::string, 3>>{
             {"maxsat", "1 2 0\n", ":1: expected 'p cnf"},
             {"maxsat", "p wcnf 2 1 9\n9 1 2 0\n",
              ":2: this is a weighted formula (WCNF) with hard"},
             {"maxsat", "h 1 2 0\n1 1 0\n", ":1: this is a weighted formula (WCNF) with hard"},
             {"maxsat", "1 1 2 0\n2 -1 0\n", ":2: this is a weighted formula (WCNF) with weights"},
             {"maxsat", "1 1 0\n1 -1 0\n1 2\n", ":3: each clause of a WCNF file ends"},
             {"flowshop", "1 2 3\n4 5 6 7\n", ":2: expected 3 numbers"},
             {"maxsat", "p cnf 2000000 1\n1 0\n", ":1: the number of variables"},
             {"maxsat", "p cnf 2 1\n1 3 0\n", ":2: a literal must be a whole number from -2 to 2"},
             {"maxsat", "p cnf 2 2\n1 2\n-1 2\n", ":3: line 1 announces 2 clauses, but 1"},
             {"maxsat", "p cnf 2 1\n1 0\n2 0\n1 0\n", ":3: line 1 announces 1 clauses, but more"},
             {"binpacking", "words\n", ":1: expected rows of numbers"},
             {"binpacking", "7\n", ":1: expected the capacity"},
             {"binpacking", "2\n10\n4\n11\n", ":4: an item of size 11 fits no bin"},
             {"binpacking", "2\n10\n0\n1\n", ":3: a size must be a number above 0"},
             {"binpacking", "3\n10\n4\n2,5\n1\n", ":4: line 1 announces 3 sizes"},
             {"binpacking", "1\n10\n4\n5\n", ":4: line 1 announces 1 sizes"},
             {"binpacking", "1\n10\n0.33333333333\n", ":3: with '0.33333333333'"},
             {"binpacking", "2\n10\n1 70000\n2 70000\n", ":4: there are more than 100000 items"},
             {"flowshop", "1 2 3\n4 5\n", ":2: expected 3 numbers"},
             {"flowshop", "1 2 3\n4 x 6\n", ":2: a time must be a whole number"},
             {"flowshop", "1 2 3\n4 -5 6\n", ":2: a time must be a whole number"},
             {"flowshop", "3 4\n1 2 3\n", ":2: line 1 announces 4 machines, but 1"},
             {"flowshop", "2 2\n0 5 1 5\n1 5 0 5\n", ":3: each job of a flow shop"},
             {"flowshop", "1 1 1\n1 2000000000 1\n", ":2: the times add up to more"}}) {
        const std::string path = file(text);
        expect_refusal({"evaluate", path, "--domain", domain, "--solution", path}, {path + cause});
    }
    for (const char* domain : {"maxsat", "binpacking", "flowshop"}) {
        expect_refusal({"generate", domain, "--size", "200000", "--out", folder.path("x")},
                       {domain});
    }
}

TEST_F(HyflexFiles, BrokenRulesAreNamedAndABrokenStartIsMended) {
    for (const auto& [instance, solution, rules] :
         {std::tuple{formula, "v 1 -1 4 2 0",
                     Words{"variable 1 again", "variable 4, but", "variable 3 is missing"}},
          {items,
           "1 3\n2 2\n",
           {"line 1 puts 11 into a bin of capacity 10", "item 2 again", "item 4 is missing"}},
          {shop, "0 1 1 2", {"job 0, but", "job 1 again", "job 3 is missing"}}}) {
        const support::Finished run =
            support::journeyman({"evaluate", file(instance), "--solution", file(solution)});
        EXPECT_EQ(run.status, 1);
        for (const std::string& rule : rules) {
            EXPECT_THAT(run.out, HasSubstr(rule));
        }
        EXPECT_EQ(solve({file(instance), "--start", file(solution)})["feasible"], true);
        expect_refusal({"evaluate", file(instance), "--solution", file("1 two")}, {":1:", "'two'"});
    }
}

}  // namespace
