#include "search/mission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace journeyman {
namespace {

// For a domain that recommends no solver.
constexpr std::string_view general_solver = "apprentice";

SolverChoice choose_solver(const Registry& registry, const Plugin& domain, RunRequest& request) {
    std::string_view name = request.solver;
    if (name.empty()) {
        name = jm::view(domain.domain().recommended_solver);
    }
    const Plugin& solver = registry.solver(name.empty() ? general_solver : name);
    if ((request.model || request.awaits_model) && solver.kind() != JM_LEARNER) {
        throw BadInput(fmt::format("the solver '{}' takes no model; name a learner with --solver",
                                   solver.name()));
    }
    SolverChoice choice(solver);
    choice.model = std::move(request.model);
    return choice;
}

void find_shipped_model(SolverChoice& choice, const Instance& instance) {
    const std::string& learner = choice.plugin->name();
    const std::string for_domain = learner + "-" + instance.domain().name();
    for (const std::string& stem :
         {fmt::format("{}-{}", for_domain, instance.objective_count()), for_domain, learner}) {
        if (choice.plugin->kind() == JM_LEARNER && !choice.model) {
            choice.model = shipped_model(stem);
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

}  // namespace

const Plugin& choose_domain(const Registry& registry, const std::string& name,
                            const std::vector<InputFile>& files) {
    return name.empty() ? registry.domain_for(files) : registry.domain(name);
}

std::optional<InputFile> shipped_model(const std::string& stem) {
    const std::string path = installed("share/journeyman/models/" + stem + ".safetensors");
    return std::filesystem::exists(path) ? std::optional(read_file(path)) : std::nullopt;
}

SolverChoice default_choice(const Plugin& solver, const Instance& instance) {
    SolverChoice choice(solver);
    find_shipped_model(choice, instance);
    return choice;
}

Mission::Mission(const Registry& plugins, std::shared_ptr<const Instance> loaded)
    : registry(plugins), instance(std::move(loaded)) {
    budget.seconds = jm::infinity;
}

Mission::Mission(const Registry& plugins, RunRequest request,
                 std::shared_ptr<const Instance> loaded)
    : registry(plugins),
      instance(std::move(loaded)),
      start(std::move(request.start)),
      permissions(request.permissions),
      budget(request.budget),
      seed(request.seed),
      threads(request.threads),
      archive_cap(request.archive_cap) {
    const Plugin& domain =
        instance ? instance->domain() : choose_domain(registry, request.domain, request.files);
    SolverChoice solver = choose_solver(registry, domain, request);
    const std::uint32_t traits = solver.plugin->solver().traits;

    Settings domain_settings = instance ? Settings() : Settings(domain.parameters());
    std::vector<Scope> scopes{{"domain", &domain_settings}, {"solver", &solver.settings}};
    // Only the loaded instance tells whether it is needed, but its keys must be known before.
    std::optional<SolverChoice> wrapper;
    if ((traits & JM_MULTI_OBJECTIVE) == 0 && registry.decomposer() != nullptr) {
        wrapper.emplace(*registry.decomposer());
        scopes.push_back({wrapper->plugin->name(), &wrapper->settings, true});
    }
    assign(request.assignments, scopes);
    if (request.load) {
        instance = request.load(domain, std::move(domain_settings));
    } else if (!instance) {
        instance = std::make_shared<Instance>(domain, request.files, std::move(domain_settings));
    }

    find_shipped_model(solver, *instance);

    const bool several = instance->objective_count() > 1;
    if (several && budget.target) {
        throw BadInput("a target needs an instance of one objective");
    }
    if (!several && archive_cap != 0) {
        throw BadInput("an archive cap needs an instance of several objectives");
    }
    if (request.awaits_model) {
        return;
    }
    if (wrapper && several) {
        decomposer = std::make_unique<Strategy>(std::move(*wrapper), *instance, permissions, false);
    } else if (wrapper) {
        refuse_unused(*wrapper);
    }
    named = std::make_unique<Strategy>(std::move(solver), *instance, permissions,
                                       decomposer != nullptr);
    if (request.default_budget && (traits & JM_FINISHES) != 0 && !decomposer) {
        budget.seconds = jm::infinity;
    }
}

std::string Mission::plugin_names() const {
    return fmt::format("domain '{}' and the solver '{}'", instance->domain().name(),
                       named->choice().plugin->name());
}

}  // namespace journeyman
