// Decides what a solver may see. Search and its tables hold to that.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "search/instance.hpp"

namespace journeyman {

// The user's --allow and --deny.
struct Permissions {
    std::vector<std::string> allowed;
    std::vector<std::string> denied;
};

bool is_search_feature(std::string_view feature);
std::vector<std::string> search_features_of(const Plugin& domain);
std::vector<std::string> instance_features_of(const Plugin& domain);

// All that one solver is told and granted on one instance.
class SolverView {
public:
    // A solver that `sees_one_objective` works on a scalarised problem. Throws BadInput if it
    // cannot be granted a feature that it requires.
    SolverView(const Instance& instance, const Plugin& solver, const Permissions& permissions,
               bool sees_one_objective);
    SolverView(const SolverView&) = delete;
    SolverView& operator=(const SolverView&) = delete;

    const Plugin& solver() const { return solver_; }
    const jm_brief& brief() const { return brief_; }
    const std::vector<std::string>& grants() const { return grants_; }
    bool granted(std::string_view feature) const;

    bool has_matrices() const { return !matrices_.empty(); }
    // Null unless granted.
    const jm_matrix* matrix(std::string_view name) const;
    double cost_scale() const { return cost_scale_; }

private:
    // Returns why the feature cannot be granted, or nothing if it has been.
    std::string try_grant(const Instance& instance, const std::string& feature,
                          const Permissions& permissions);
    std::string fetch(const Instance& instance, const std::string& feature);

    const Plugin& solver_;
    std::vector<std::string> grants_;
    std::string grant_list_;
    std::vector<jm_heuristic> heuristics_;
    std::vector<std::pair<std::string, jm_matrix>> matrices_;
    double cost_scale_ = 0;
    jm_brief brief_{};
};

}  // namespace journeyman
