#include "search/barrier.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/text.hpp"

namespace journeyman {
namespace {

constexpr std::pair<const char*, const char*> search_features[]{
    {JM_FEATURE_DISTANCE, JM_TABLE_DISTANCE},
    {JM_FEATURE_POSITION_DISTANCE, JM_TABLE_POSITION_DISTANCE},
    {JM_FEATURE_COST_SCALE, JM_TABLE_COST_SCALE},
    {JM_FEATURE_PARTS, JM_TABLE_PARTS}};

std::vector<std::string> matrices_of(const Plugin& domain) {
    const auto* table = domain.table<jm_domain_matrices>(JM_TABLE_MATRICES);
    return table != nullptr ? jm::split(jm::view(table->names)) : std::vector<std::string>{};
}

void check_names(const Plugin& domain, const Permissions& permissions) {
    std::vector<std::string> known = instance_features_of(domain);
    for (const auto& [feature, table] : search_features) {
        known.emplace_back(feature);
    }
    for (const auto* names : {&permissions.allowed, &permissions.denied}) {
        for (const std::string& name : *names) {
            if (!contains(known, name)) {
                throw BadInput(unknown_name("feature", name, known));
            }
        }
    }
    for (const std::string& name : permissions.allowed) {
        if (contains(permissions.denied, name)) {
            throw BadInput(fmt::format("the feature '{}' is both allowed and denied", name));
        }
    }
}

}  // namespace

bool is_search_feature(std::string_view feature) {
    return std::ranges::any_of(search_features,
                               [&](const auto& known) { return feature == known.first; });
}

std::vector<std::string> search_features_of(const Plugin& domain) {
    std::vector<std::string> offered;
    for (const auto& [feature, table] : search_features) {
        if (domain.table<void>(table) != nullptr) {
            offered.emplace_back(feature);
        }
    }
    return offered;
}

std::vector<std::string> instance_features_of(const Plugin& domain) {
    std::vector<std::string> offered = matrices_of(domain);
    offered.emplace_back(JM_FEATURE_HEURISTIC_NAMES);
    if (domain.table<void>(JM_TABLE_SEQUENCES) != nullptr) {
        offered.emplace_back(JM_FEATURE_SEQUENCES);
    }
    return offered;
}

SolverView::SolverView(const Instance& instance, const Plugin& solver,
                       const Permissions& permissions, bool sees_one_objective)
    : solver_(solver) {
    check_names(instance.domain(), permissions);
    for (const std::string& feature : jm::split(jm::view(solver.solver().required))) {
        if (const std::string cause = try_grant(instance, feature, permissions); !cause.empty()) {
            throw BadInput(fmt::format("the solver '{}' needs the feature '{}', but {}",
                                       solver.name(), feature, cause));
        }
    }
    for (const std::string& feature : permissions.allowed) {
        if (const std::string cause = try_grant(instance, feature, permissions); !cause.empty()) {
            throw BadInput(fmt::format("the feature '{}' cannot be allowed: {}", feature, cause));
        }
    }
    for (const std::string& feature : jm::split(jm::view(solver.solver().wanted))) {
        try_grant(instance, feature, permissions);
    }
    std::ranges::sort(grants_);
    grant_list_ = join(grants_, "|");

    const std::size_t objectives = sees_one_objective ? 1 : instance.objective_count();
    // A copy, so that no pointer into the domain's memory reaches the solver.
    std::ranges::copy_if(
        instance.heuristics(), std::back_inserter(heuristics_),
        [&](jm_heuristic h) { return objectives > 1 || h.kind != JM_EXPLORATION; });
    brief_ = {sizeof brief_,      static_cast<std::uint32_t>(objectives), heuristics_.size(),
              heuristics_.data(), jm::text(instance.signature()),         jm::text(grant_list_)};
}

std::string SolverView::try_grant(const Instance& instance, const std::string& feature,
                                  const Permissions& permissions) {
    if (granted(feature)) {
        return "";
    }
    if (contains(permissions.denied, feature)) {
        return "it is denied";
    }
    const Plugin& domain = instance.domain();
    if (contains(instance_features_of(domain), feature)) {
        const bool constructive = (solver_.solver().traits & JM_CONSTRUCTIVE) != 0;
        if (!constructive && !contains(permissions.allowed, feature)) {
            return "that reveals the instance; grant it with --allow " + feature;
        }
    } else if (!contains(search_features_of(domain), feature)) {
        return fmt::format("the domain '{}' does not offer it", domain.name());
    }
    std::string cause = fetch(instance, feature);
    if (cause.empty()) {
        grants_.push_back(feature);
    }
    return cause;
}

std::string SolverView::fetch(const Instance& instance, const std::string& feature) {
    const Plugin& domain = instance.domain();
    PluginError error = domain.error();
    if (feature == JM_FEATURE_COST_SCALE) {
        error.check(domain.table<jm_domain_cost_scale>(JM_TABLE_COST_SCALE)
                        ->of(instance.handle(), &cost_scale_, error.sink()));
        if (!std::isfinite(cost_scale_) || cost_scale_ < 0) {
            error.fault(fmt::format("it gave a cost scale of {}", cost_scale_));
        }
    } else if (contains(matrices_of(domain), feature)) {
        jm_matrix values{};
        try {
            error.check(domain.table<jm_domain_matrices>(JM_TABLE_MATRICES)
                            ->get(instance.handle(), jm::text(feature), &values, error.sink()));
        } catch (const BadInput& lacking) {
            return lacking.what();
        }
        matrices_.emplace_back(feature, values);
    }
    return "";
}

bool SolverView::granted(std::string_view feature) const { return contains(grants_, feature); }

const jm_matrix* SolverView::matrix(std::string_view name) const {
    const auto found =
        std::ranges::find(matrices_, name, &std::pair<std::string, jm_matrix>::first);
    return found != matrices_.end() ? &found->second : nullptr;
}

}  // namespace journeyman
