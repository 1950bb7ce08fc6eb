// Feeds one input to the parser that its first line names. A refusal is fine, and all else a find.
//
//   instance DOMAIN NAME [KEY=VALUE]...   After a form feed comes a matrix, or a second file,
//                                         and after another a fleet. A NAME that ends in .xml is
//                                         the one sheet of a workbook.
//   solution DOMAIN NAME                  For the generated instance of size 8, or with
//                                         the DOMAIN contractors for that example.
//   front NAME
//   results                               A table for `runs import`.
//   model LEARNER DOMAIN
//   labels                                CNH's.
//   plan                                  Beside the files a.vrp, b.vrp, best.csv and front.txt.
#include <map>

#include "checks/random_walk.hpp"
#include "cnh/training/label_file.hpp"
#include "exchange/imported_rows.hpp"
#include "formats/text.hpp"
#include "fronts/formats.hpp"
#include "plans/plan_file.hpp"
#include "search/generator.hpp"
#include "search/run.hpp"
#include "support/files.hpp"
#include "support/workbook.hpp"

namespace journeyman {
namespace {

using Words = std::vector<std::string>;

// A short file may stand for a large instance, whose search would pass for a hang.
constexpr std::uint64_t largest_searched = 100;

// Loaded before the fuzzer starts, so that it follows the plugins' code too.
const Registry registry = Registry::load(support::build_path(""));

const std::shared_ptr<const Instance>& small_instance(const std::string& name) {
    static std::map<std::string, std::shared_ptr<const Instance>> made;
    const Plugin& domain = registry.domain(name == "contractors" ? "vrptw" : name);
    auto& instance = made[name];
    if (!instance && name == "contractors") {
        const InputFile file =
            read_file(support::build_path("share/journeyman/examples/contractors.xlsx"));
        instance =
            std::make_shared<Instance>(domain, std::vector{file}, Settings(domain.parameters()));
    } else if (!instance) {
        const InputFile file{"small",
                             generate_instance(domain, 8, 1, Settings(domain.other_parameters()))};
        instance =
            std::make_shared<Instance>(domain, std::vector{file}, Settings(domain.parameters()));
    }
    return instance;
}

void show(Context& context, Solution& solution) {
    context.verify(solution);
    context.json(solution);
    context.summary(solution);
    for (const std::string& format :
         jm::split(jm::view(context.instance().domain().domain().formats))) {
        context.write(solution, format);
    }
}

void read_instance(const Words& words, const std::string& content) {
    const Plugin& domain = registry.domain(words[1]);
    Settings settings(domain.parameters());
    // An archive may hold any byte.
    const Words parts =
        content.starts_with("PK") || content.empty() ? Words{content} : jm::split(content, '\f');
    std::vector<InputFile> files{{words[2], parts[0]}};
    if (words[2].ends_with(".xml")) {
        files[0].content = support::zip(support::workbook_parts({{"Stops", parts[0]}}));
    }
    const auto has = [&](std::size_t part) {
        return part < parts.size() && parts[part].size() > 1;
    };
    if (has(1) && settings.declares("matrix")) {
        settings.set_file("matrix", {"matrix.csv", parts[1]});
    } else if (has(1)) {
        files.push_back({"second " + words[2], parts[1]});
    }
    if (has(2) && settings.declares("fleet")) {
        settings.set_file("fleet", {"fleet.csv", parts[2]});
    }
    for (const std::string& word : std::span(words).subspan(3)) {
        // That would open a file.
        if (const std::string small = formats::lower(word);
            small.find("matrix") == small.npos && small.find("fleet") == small.npos) {
            assign({word}, {{"domain", &settings}});
        }
    }
    const jm_file view = files.front().view();
    domain.domain().recognise(&view, 1);
    if (const auto* catalogue = domain.table<jm_domain_catalogue>(JM_TABLE_CATALOGUE)) {
        catalogue->labels(&view, 1, {}, {});
    }
    const Instance instance(domain, files, settings);
    if (instance.dimension() <= largest_searched) {
        conformance::RandomWalk walk(instance, 1);
        walk.allow(0.01);
        for (int call = 0; call < 5; ++call) {
            walk.draw_move();
            walk.apply();
        }
        show(walk.context(), walk.current());
    }
}

void read_solution(const Words& words, const std::string& content) {
    Context context(*small_instance(words[1]));
    Words remarks;
    context.evaluate({words[2], content}, remarks);
    const SolutionPointer solution = context.create();
    context.read({words[2], content}, *solution, remarks);
    show(context, *solution);
}

void read_saved_front(const Words& words, const std::string& content) {
    for (const Front& front : read_fronts({words[1], content}, Keep::solutions)) {
        for (const std::string& format : front_formats()) {
            write_front(front, format, [](std::string_view /*piece*/) {});
        }
    }
    solutions_of_front({words[1], content});
}

// For the readers that take a path.
const support::Folder folder;

void read_saved_plan(const std::string& content) {
    if (content.find_first_of("/\\$") != std::string::npos) {
        throw BadInput("its paths could lead out of the folder");
    }
    [[maybe_unused]] static const std::array neighbours{
        folder.write("a.vrp", ""), folder.write("b.vrp", ""),
        folder.write("best.csv", "instance,best_known,vehicles\na,10,1\nb,20.5,2\n"),
        folder.write("front.txt", "1 4\n2 3\n")};
    for (const PlannedStage& stage :
         read_plan(read_file(folder.write("plan.toml", content))).stages) {
        if (!stage.instances.empty() && !stage.solvers.empty()) {
            stage.options_of(stage.instances.back(), stage.solvers.back());
        }
    }
}

void read_model(const Words& words, const std::string& content) {
    RunOptions request;
    request.solver = registry.learner(words[1]).name();
    request.model = {"model", content};
    request.budget = BudgetOption::steps(100);
    if (request.solver == "cnh") {
        request.assignments = {"preferences=2", "backend=cpu"};
    }
    const PreparedRun prepared(CheckedRun(registry, request, small_instance(words[2])));
    Run(prepared).execute();
}

void parse(const Words& words, const std::string& content) {
    const auto is = [&](std::string_view kind, std::size_t operands) {
        return words.size() > operands && words.front() == kind;
    };
    if (is("instance", 2)) {
        read_instance(words, content);
    } else if (is("solution", 2)) {
        read_solution(words, content);
    } else if (is("front", 1)) {
        read_saved_front(words, content);
    } else if (is("results", 0)) {
        read_imported_rows(folder.write("results.csv", content), {}, "");
    } else if (is("plan", 0)) {
        read_saved_plan(content);
    } else if (is("model", 2)) {
        read_model(words, content);
    } else if (is("labels", 0)) {
        cnh::read_labels({{"labels", content}});
    } else {
        throw BadInput("the first line names no parser");
    }
}

}  // namespace
}  // namespace journeyman

// The cause of a refusal, or nothing.
std::string refusal_of(std::string_view input) {
    const std::size_t end = std::min(input.find('\n'), input.size());
    if (input.substr(0, end).find('\0') != std::string_view::npos) {
        return "no file's name or setting can hold a zero byte";
    }
    try {
        journeyman::parse(jm::split(input.substr(0, end), ' '),
                          std::string(input.substr(std::min(end + 1, input.size()))));
    } catch (const jm::BadInput& refusal) {
        return refusal.what();
    }
    return "";
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    refusal_of({reinterpret_cast<const char*>(data), size});
    return 0;
}
