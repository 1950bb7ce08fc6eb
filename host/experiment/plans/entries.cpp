#include "plans/entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <limits>

#include "common/text.hpp"

namespace journeyman {
namespace {

constexpr std::size_t max_grid_points = 10'000;
constexpr std::size_t max_generated = 100'000;

std::string path_or_none(const TomlValue& table, std::string_view key, const PlanPaths& paths) {
    const TomlValue* value = table.find(key);
    return value != nullptr ? paths.path(*value) : "";
}

std::vector<std::string> all_matches(const TomlValue& patterns, const PlanPaths& paths) {
    std::vector<std::string> files;
    for (const TomlValue* pattern : patterns.items()) {
        std::ranges::copy(paths.matches(*pattern), std::back_inserter(files));
    }
    return files;
}

// Each file that a pattern matches is an instance, and so is each inner list.
std::vector<InstanceSource> read_files_of(const TomlValue& value, const std::string& domain,
                                          const PlanPaths& paths) {
    std::vector<InstanceSource> sources;
    const auto add = [&](std::vector<std::string> files) {
        sources.push_back({domain, std::move(files), 0, 1, {}});
    };
    for (const TomlValue* item : value.items()) {
        if (item->type() == TomlValue::Type::list) {
            add(all_matches(*item, paths));
            if (sources.back().files.size() > jm::max_objectives) {
                item->fail(fmt::format("an instance has at most {} files", jm::max_objectives));
            }
        } else {
            for (const std::string& file : paths.matches(*item)) {
                add({file});
            }
        }
    }
    return sources;
}

std::vector<InstanceSource> read_generated(const TomlValue& value, const std::string& domain) {
    value.allow_only({"size", "seeds", "set"});
    if (domain.empty()) {
        value.fail("`generate` needs a `domain` beside it");
    }
    const TomlValue* listed = value.find("seeds");
    const std::vector<std::uint64_t> seeds =
        listed != nullptr ? read_seeds(*listed) : seeds_up_to(1);
    const std::vector<const TomlValue*> sizes = value.need("size").items();
    if (sizes.size() * seeds.size() > max_generated) {
        value.fail(fmt::format("at most {} instances can be generated", grouped(max_generated)));
    }
    std::vector<InstanceSource> sources;
    for (const TomlValue* size : sizes) {
        for (const std::uint64_t seed : seeds) {
            sources.push_back(
                {domain, {}, size->whole(1, 1'000'000'000), seed, read_assignments(value)});
        }
    }
    return sources;
}

// Each name must be that of an item in one of the stages.
template <class Item>
std::vector<std::string> read_filter(const TomlValue& table, std::string_view key,
                                     std::string_view noun,
                                     const std::vector<const PlannedStage*>& stages,
                                     std::vector<Item> PlannedStage::* items,
                                     std::string Item::* name) {
    const TomlValue* value = table.find(key);
    if (value == nullptr) {
        return {};
    }
    std::vector<std::string> known;
    for (const PlannedStage* stage : stages) {
        for (const Item& item : stage->*items) {
            if (!contains(known, item.*name)) {
                known.push_back(item.*name);
            }
        }
    }
    for (const TomlValue* item : value->items()) {
        if (!contains(known, item->text())) {
            item->fail(unknown_name(fmt::format("recorded {}", noun), item->text(), known));
        }
    }
    return value->texts();
}

std::vector<std::size_t> read_recorded_stages(const TomlValue* named,
                                              const std::vector<PlannedStage>& earlier) {
    std::vector<std::size_t> chosen;
    std::vector<std::string> recorded;
    for (std::size_t stage = 0; stage < earlier.size(); ++stage) {
        if (earlier[stage].records()) {
            recorded.push_back(earlier[stage].name);
            if (named == nullptr || contains(named->texts(), earlier[stage].name)) {
                chosen.push_back(stage);
            }
        }
    }
    for (const std::string& name : named != nullptr ? named->texts() : recorded) {
        if (!contains(recorded, name)) {
            named->fail(fmt::format("no earlier stage '{}' has `record = true`", name));
        }
    }
    return chosen;
}

}  // namespace

std::vector<PlannedInstance> read_instances(const TomlValue& table, const PlanPaths& paths) {
    PlannedInstance model;
    model.place = table.place();
    model.options =
        read_planned_options(table, {"files", "generate", "domain", "name", "family", "first",
                                     "best_known", "known_front", "reference", "scale"});
    model.name = table.text_or("name");
    model.family = table.text_or("family");
    model.best_values = std::make_shared<BestKnownValues>(read_best_known_values(table, paths));
    if (const TomlValue* first = table.find("first")) {
        model.first = first->whole(1, max_planned_runs);
    }
    const TomlValue* generated = table.find("generate");
    if (generated != nullptr && table.find("files") != nullptr) {
        generated->fail("give `files` or `generate`, not both");
    }
    const std::string domain = table.text_or("domain");
    std::vector<PlannedInstance> instances;
    for (InstanceSource& source : generated != nullptr
                                      ? read_generated(*generated, domain)
                                      : read_files_of(table.need("files"), domain, paths)) {
        instances.emplace_back(model).source = std::move(source);
    }
    if (instances.size() > 1 && (!model.name.empty() || model.best_values->best_known ||
                                 !model.best_values->known_front.empty())) {
        table.fail(fmt::format(
            "these are {} instances, and a `name`, a `known_front` or a single `best_known` fits "
            "one; `family` names a set",
            instances.size()));
    }
    return instances;
}

std::vector<PlannedSolver> read_solvers(const TomlValue& table, const PlanPaths& paths) {
    PlannedSolver model;
    model.place = table.place();
    model.options = read_planned_options(table, {"solver", "name", "model", "start", "grid"});
    model.solver = table.text_or("solver");
    model.start = path_or_none(table, "start", paths);
    if (const TomlValue* files = table.find("model")) {
        if (files->type() != TomlValue::Type::table) {
            model.models[""] = paths.path(*files);
        } else {
            for (const TomlValue& family : files->members()) {
                model.models[family.key()] = paths.path(family);
            }
        }
    }
    model.name = table.text_or("name");
    if (model.name.empty()) {
        std::vector<std::string> parts{table.text_or("solver", "default")};
        if (model.models.contains("")) {
            parts.push_back(std::filesystem::path(model.models[""]).stem());
        }
        std::ranges::copy(model.options.assignments, std::back_inserter(parts));
        model.name = join(parts, " ");
    }
    model.entry = model.name;

    std::vector<PlannedSolver> solvers{model};
    if (const TomlValue* grid = table.find("grid")) {
        for (const auto& [key, values] : flattened(*grid)) {
            if (solvers.size() * values->items().size() > max_grid_points) {
                grid->fail(fmt::format("a grid has at most {} points", grouped(max_grid_points)));
            }
            if (std::ranges::any_of(model.options.assignments, [&](const std::string& assignment) {
                    return assignment.starts_with(key + "=");
                })) {
                values->fail(fmt::format("'{}' is in both `set` and `grid`", key));
            }
            std::vector<PlannedSolver> finer;
            for (const PlannedSolver& coarse : solvers) {
                for (const TomlValue* value : values->items()) {
                    PlannedSolver& point = finer.emplace_back(coarse);
                    point.options.assignments.push_back(key + "=" + value->spelled());
                    point.name += " " + point.options.assignments.back();
                }
            }
            solvers = std::move(finer);
        }
    }
    return solvers;
}

PlannedTraining read_training(const TomlValue& table, const PlanPaths& paths,
                              const std::vector<PlannedStage>& earlier) {
    table.allow_only({"learner", "out", "name", "stages", "solvers", "families", "domain",
                      "instances", "from", "time", "clock", "threads", "patience", "seed", "set"});
    PlannedTraining training;
    training.place = table.place();
    TrainingOptions& options = training.options;
    options.learner = table.need("learner").text();
    options.out = paths.path(table.need("out"));
    options.from = path_or_none(table, "from", paths);
    options.domain = table.text_or("domain");
    options.assignments = read_assignments(table);
    if (const TomlValue* instances = table.find("instances")) {
        options.instances = all_matches(*instances, paths);
    }
    if (const TomlValue* seed = table.find("seed")) {
        options.seed = seed->whole(0, std::numeric_limits<std::int64_t>::max());
    }
    if (const TomlValue* time = table.find("time")) {
        options.seconds = time->number(1e-9, 1e15);
    }
    if (const TomlValue* clock = table.find("clock")) {
        options.clock = read_clock(*clock);
    }
    if (const TomlValue* threads = table.find("threads")) {
        options.threads = threads->whole(1, max_threads);
    }
    if (const TomlValue* patience = table.find("patience")) {
        training.patience = patience->number(0.1, 1e15);
    }
    training.name = table.text_or("name", std::filesystem::path(options.out).stem());

    training.stages = read_recorded_stages(table.find("stages"), earlier);
    std::vector<const PlannedStage*> stages(training.stages.size());
    std::ranges::transform(training.stages, stages.begin(),
                           [&](std::size_t stage) { return &earlier[stage]; });
    training.solvers = read_filter(table, "solvers", "solver", stages, &PlannedStage::solvers,
                                   &PlannedSolver::entry);
    training.families = read_filter(table, "families", "family", stages, &PlannedStage::instances,
                                    &PlannedInstance::family);
    if (stages.empty() && options.domain.empty() && options.instances.empty()) {
        table.fail(
            "there is nothing to learn from: give an earlier stage `record = true`, or name a "
            "`domain` or `instances`");
    }
    return training;
}

}  // namespace journeyman
