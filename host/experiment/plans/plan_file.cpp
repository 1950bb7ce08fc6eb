#include "plans/plan_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "common/text.hpp"
#include "plans/entries.hpp"

namespace journeyman {
namespace {

constexpr std::size_t max_plan_bytes = 1 << 20;

// A plan's or a stage's list of instances or solvers.
template <class Item>
class EntryList {
public:
    using Reader = std::vector<Item> (*)(const TomlValue&, const PlanPaths&);

    EntryList(const TomlValue& root, const PlanPaths& paths, std::string key, std::string noun,
              Reader reader, std::string Item::* handle)
        : paths_(paths),
          key_(std::move(key)),
          noun_(std::move(noun)),
          reader_(reader),
          handle_(handle) {
        if (const TomlValue* tables = root.find(key_)) {
            for (const TomlValue* table : tables->items()) {
                std::ranges::move(reader_(*table, paths_), std::back_inserter(declared_));
            }
        }
    }

    const std::vector<Item>& declared() const { return declared_; }

    // A stage lists tables of its own, or names some of the plan's. By default it has them all.
    std::vector<Item> of(const TomlValue& stage) const {
        const TomlValue* listed = stage.find(key_);
        if (listed == nullptr) {
            return declared_;
        }
        std::vector<Item> items;
        for (const TomlValue* item : listed->items()) {
            std::ranges::move(
                item->type() == TomlValue::Type::table ? reader_(*item, paths_) : named(*item),
                std::back_inserter(items));
        }
        return items;
    }

private:
    std::vector<Item> named(const TomlValue& name) const {
        std::vector<Item> items;
        std::vector<std::string> known;
        for (const Item& item : declared_) {
            if (item.*handle_ == name.text()) {
                items.push_back(item);
            } else if (!(item.*handle_).empty() && !contains(known, item.*handle_)) {
                known.push_back(item.*handle_);
            }
        }
        if (items.empty()) {
            name.fail(unknown_name(noun_, name.text(), known));
        }
        return items;
    }

    const PlanPaths& paths_;
    std::string key_;
    std::string noun_;
    Reader reader_;
    std::string Item::* handle_;
    std::vector<Item> declared_;
};

void check_entries(const PlannedStage& stage, const TomlValue& table) {
    if (stage.instances.empty() || stage.solvers.empty()) {
        table.fail(fmt::format("there is nothing to run: add an entry [[{}]]",
                               stage.instances.empty() ? "instances" : "solvers"));
    }
    std::set<std::string> names;
    for (const PlannedSolver& solver : stage.solvers) {
        if (!names.insert(solver.name).second) {
            throw BadInput(fmt::format("{}: a second solver is called '{}'; give it a `name`",
                                       solver.place, solver.name));
        }
    }
}

// For the stages that have that solver, and no control yet.
void set_control(std::span<PlannedStage> stages, const TomlValue& control) {
    std::vector<std::string> known;
    for (PlannedStage& stage : stages) {
        for (const PlannedSolver& solver : stage.solvers) {
            known.push_back(solver.name);
            if (solver.name == control.text() && stage.control.empty()) {
                stage.control = solver.name;
            }
        }
    }
    if (!contains(known, control.text())) {
        control.fail(unknown_name("control", control.text(), known));
    }
}

// Each model has one maker, who comes before all that use it and overwrites no input.
void check_models(const PlanFile& plan) {
    std::map<std::string, std::string> used{
        {PlanPaths(plan.path).folder() + "/" + std::filesystem::path(plan.path).filename().string(),
         "the plan"}};
    for (const PlannedStage& stage : plan.stages) {
        for (const PlannedInstance& instance : stage.instances) {
            for (const std::string& file : instance.source.files) {
                used.emplace(file, instance.place);
            }
        }
    }
    for (const PlannedStage& stage : plan.stages) {
        std::set<std::string> names;
        for (const PlannedTraining& training : stage.trainings) {
            used.emplace(training.options.from, training.place);
        }
        for (const PlannedTraining& training : stage.trainings) {
            const auto [use, fresh] = used.emplace(training.options.out, training.place);
            if (!fresh) {
                throw BadInput(fmt::format("{}: would overwrite {}, which {} needs or writes",
                                           training.place, training.options.out, use->second));
            }
            if (!names.insert(training.name).second) {
                throw BadInput(fmt::format("{}: a second model is called '{}'; give it a `name`",
                                           training.place, training.name));
            }
        }
        for (const PlannedSolver& solver : stage.solvers) {
            for (const PlannedInstance& instance : stage.instances) {
                used.emplace(solver.model_for(instance), solver.place);
            }
        }
    }
}

class PlanReader {
public:
    PlanReader(const InputFile& file, const PlanOverrides& overrides)
        : root_(TomlValue::parse({file.name, file.content})),
          paths_(file.name, root_.find("folder")),
          options_(read_planned_options(
              root_, {"name", "title", "folder", "control", "instances", "solvers", "stages"})),
          budget_(overrides.budget),
          instances_(root_, paths_, "instances", "family", read_instances,
                     &PlannedInstance::family),
          solvers_(root_, paths_, "solvers", "solver", read_solvers, &PlannedSolver::entry),
          plan_{file.name,
                root_.text_or("name", std::filesystem::path(file.name).stem()),
                paths_.folder(),
                file.content,
                {}} {
        if (overrides.seeds) {
            options_.seeds =
                std::make_shared<std::vector<std::uint64_t>>(seeds_up_to(*overrides.seeds));
        }
    }

    PlanFile read() && {
        if (const TomlValue* stages = root_.find("stages")) {
            for (const TomlValue* table : stages->items()) {
                plan_.stages.push_back(read_stage(*table));
            }
        } else {
            plan_.stages.push_back({"",
                                    root_.text_or("title"),
                                    true,
                                    options_,
                                    budget_,
                                    {},
                                    instances_.declared(),
                                    solvers_.declared()});
            check_entries(plan_.stages.back(), root_);
        }
        if (const TomlValue* control = root_.find("control")) {
            set_control(plan_.stages, *control);
        }
        check_models(plan_);
        return std::move(plan_);
    }

private:
    PlannedStage read_stage(const TomlValue& table) const {
        PlannedStage stage;
        stage.options = options_.with(read_planned_options(
            table, {"name", "title", "compare", "control", "instances", "solvers", "train"}));
        stage.imposed_budget = budget_;
        stage.name = table.need("name").text();
        if (std::ranges::count(plan_.stages, stage.name, &PlannedStage::name) > 0) {
            table.need("name").fail(fmt::format("a second stage is called '{}'", stage.name));
        }
        stage.options.tags.push_back(stage.name);
        stage.title = table.text_or("title");
        if (const TomlValue* trainings = table.find("train")) {
            for (const TomlValue* training : trainings->items()) {
                stage.trainings.push_back(read_training(*training, paths_, plan_.stages));
            }
        }
        if (stage.trainings.empty() || table.find("instances") != nullptr ||
            table.find("solvers") != nullptr) {
            stage.instances = instances_.of(table);
            stage.solvers = solvers_.of(table);
            check_entries(stage, table);
        }
        if (const TomlValue* control = table.find("control")) {
            set_control({&stage, 1}, *control);
        }
        const TomlValue* compare = table.find("compare");
        stage.compared =
            compare != nullptr ? compare->boolean() : !stage.solvers.empty() && !stage.records();
        return stage;
    }

    TomlValue root_;
    PlanPaths paths_;
    PlannedOptions options_;
    std::optional<BudgetOption> budget_;
    EntryList<PlannedInstance> instances_;
    EntryList<PlannedSolver> solvers_;
    PlanFile plan_;
};

}  // namespace

std::string PlannedSolver::model_for(const PlannedInstance& instance) const {
    const auto found = models.find(models.contains("") ? "" : instance.family);
    if (found == models.end() && !models.empty()) {
        throw BadInput(fmt::format("{}: `model` has none for the family '{}' of {}", place,
                                   instance.family, instance.place));
    }
    return models.empty() ? "" : found->second;
}

PlannedOptions PlannedStage::options_of(const PlannedInstance& instance,
                                        const PlannedSolver& solver) const {
    PlannedOptions all = options.with(instance.options).with(solver.options);
    if (imposed_budget) {
        all.budget = imposed_budget;
        all.further_budgets.clear();
    }
    return all;
}

bool PlannedStage::records() const {
    const auto asks = [](const auto& level) { return level.options.record_cap.value_or(0) != 0; };
    return !solvers.empty() && (asks(*this) || std::ranges::any_of(instances, asks) ||
                                std::ranges::any_of(solvers, asks));
}

PlanFile read_plan(const InputFile& file, const PlanOverrides& overrides) {
    if (file.content.size() > max_plan_bytes) {
        throw BadInput(file.name + ": larger than the limit of 1 MiB for a plan");
    }
    return PlanReader(file, overrides).read();
}

}  // namespace journeyman
