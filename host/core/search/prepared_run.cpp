#include "search/prepared_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

namespace journeyman {
namespace {

// For a domain that recommends no solver.
constexpr std::string_view general_solver = "apprentice";

SolverChoice choose_solver(const Registry& registry, const Plugin& domain, RunOptions& options) {
    std::string_view name = options.solver;
    if (name.empty()) {
        name = jm::view(domain.domain().recommended_solver);
    }
    const Plugin& solver = registry.solver(name.empty() ? general_solver : name);
    if (options.model && solver.kind() != JM_LEARNER) {
        throw BadInput(fmt::format("the solver '{}' takes no model; name a learner with --solver",
                                   solver.name()));
    }
    SolverChoice choice(solver);
    choice.model = std::exchange(options.model, std::nullopt);
    return choice;
}

void find_shipped_model(const Registry& registry, SolverChoice& choice, const Instance& instance) {
    const std::string& learner = choice.plugin->name();
    const std::string for_domain = learner + "-" + instance.domain().name();
    for (const std::string& stem :
         {fmt::format("{}-{}", for_domain, instance.objective_count()), for_domain, learner}) {
        if (choice.plugin->kind() == JM_LEARNER && !choice.model) {
            choice.model = shipped_model(registry, stem);
        }
    }
}

void refuse_unused(const SolverChoice& unused) {
    const auto& entries = unused.settings.entries();
    const auto given = std::ranges::find_if(entries, &Settings::Entry::given);
    if (given != entries.end()) {
        throw BadInput(fmt::format("the key '{}' belongs to '{}', which this run does not use",
                                   given->parameter.key, unused.plugin->name()));
    }
}

void check_ranges(const RunOptions& options) {
    const auto require = [](bool holds, const std::string& rule) {
        if (!holds) {
            throw BadInput(rule);
        }
    };
    const std::uint64_t threads = options.threads.value_or(1);
    require(threads >= 1 && threads <= max_threads,
            fmt::format("a run takes 1 to {} threads", max_threads));
    const BudgetOption budget = options.budget.value_or(BudgetOption::steps(1));
    require(budget.base >= 0 && budget.per_size >= 0 && budget.base + budget.per_size > 0,
            "the budget must be positive");
    require(options.stall.value_or(1) > 0, "the stall limit must be positive");
    const auto is_none_or_at_least = [](std::optional<std::uint64_t> cap, std::uint64_t least) {
        return cap.value_or(0) == 0 || *cap >= least;
    };
    require(is_none_or_at_least(options.archive_cap, jm::max_objectives),
            fmt::format("an archive cap must be at least {}", jm::max_objectives));
    require(is_none_or_at_least(options.record_cap, max_threads),
            fmt::format("a cap on recorded steps must be at least {}", max_threads));
}

Budget budget_for(const RunOptions& options, const Instance& instance) {
    Budget budget{.clock = options.clock.value_or(ClockKind::wall),
                  .stall = options.stall,
                  .target = options.target};
    if (!options.budget) {
        return budget;
    }
    const auto [in_steps, base, per_size] = *options.budget;
    if (per_size != 0 && instance.dimension() == 0) {
        throw BadInput(fmt::format("the domain '{}' gives its instances no size, for `per_size`",
                                   instance.domain().name()));
    }
    const double amount = std::min(base + per_size * static_cast<double>(instance.dimension()),
                                   static_cast<double>(max_steps));
    if (in_steps) {
        budget.steps = std::max(std::llround(amount), 1LL);
    } else {
        budget.seconds = amount;
    }
    return budget;
}

}  // namespace

const Plugin& choose_domain(const Registry& registry, const std::string& name,
                            const std::vector<InputFile>& files) {
    if (name.empty() && files.empty()) {
        throw BadInput("give an instance file");
    }
    return name.empty() ? registry.domain_for(files) : registry.domain(name);
}

std::optional<InputFile> shipped_model(const Registry& registry, const std::string& stem) {
    const std::string path = registry.installed("share/journeyman/models/" + stem + ".safetensors");
    return std::filesystem::exists(path) ? std::optional(read_file(path)) : std::nullopt;
}

SolverChoice default_choice(const Registry& registry, const Plugin& solver,
                            const Instance& instance) {
    SolverChoice choice(solver);
    find_shipped_model(registry, choice, instance);
    return choice;
}

CheckedRun::CheckedRun(Registry plugins, RunOptions given, std::shared_ptr<const Instance> loaded,
                       const InstanceLoader& load)
    : registry(std::move(plugins)), options(std::move(given)), instance(std::move(loaded)) {
    check_ranges(options);
    const std::vector<InputFile> files = std::exchange(options.files, {});
    const Plugin& domain =
        instance ? instance->domain() : choose_domain(registry, options.domain, files);
    solver = choose_solver(registry, domain, options);
    const std::uint32_t traits = solver->plugin->solver().traits;
    Settings domain_settings = instance ? Settings() : Settings(domain.parameters());
    std::vector<Scope> scopes{{"domain", &domain_settings}, {"solver", &solver->settings}};
    // Only the loaded instance tells whether it is needed, but its keys must be known before.
    if ((traits & JM_MULTI_OBJECTIVE) == 0 && registry.decomposer() != nullptr) {
        decomposer.emplace(*registry.decomposer());
        scopes.push_back({decomposer->plugin->name(), &decomposer->settings, true});
    }
    assign(options.assignments, scopes, std::exchange(options.set_files, {}));
    if (load) {
        instance = load(domain, std::move(domain_settings));
    } else if (!instance) {
        instance = std::make_shared<Instance>(domain, files, std::move(domain_settings));
    }
    find_shipped_model(registry, *solver, *instance);

    const bool several = instance->objective_count() > 1;
    if (several && options.target) {
        throw BadInput("a target needs an instance of one objective");
    }
    if (!several && options.archive_cap.value_or(0) != 0) {
        throw BadInput("an archive cap needs an instance of several objectives");
    }
    budget = budget_for(options, *instance);
}

PreparedRun::PreparedRun(CheckedRun checked, std::vector<InputFile> front)
    : registry(std::move(checked.registry)),
      options(std::move(checked.options)),
      instance(std::move(checked.instance)),
      budget(checked.budget),
      start_front(std::move(front)) {
    if (checked.decomposer && instance->objective_count() > 1) {
        decomposer = std::make_unique<Strategy>(std::move(*checked.decomposer), *instance,
                                                options.permissions, false);
    } else if (checked.decomposer) {
        refuse_unused(*checked.decomposer);
    }
    named = std::make_unique<Strategy>(std::move(*checked.solver), *instance, options.permissions,
                                       decomposer != nullptr);
    if (!options.budget && !decomposer &&
        (named->choice().plugin->solver().traits & JM_FINISHES) != 0) {
        budget.seconds = jm::infinity;
    }
}

PreparedRun::PreparedRun(Registry plugins, std::shared_ptr<const Instance> loaded,
                         const Budget& limits, std::uint64_t seed)
    : registry(std::move(plugins)), instance(std::move(loaded)), budget(limits) {
    options.seed = seed;
}

std::string PreparedRun::plugin_names() const {
    return fmt::format("domain '{}' and the solver '{}'", instance->domain().name(),
                       named->choice().plugin->name());
}

}  // namespace journeyman
