#pragma once

#include <array>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/files.hpp"
#include "loader/plugin.hpp"
#include "loader/settings.hpp"

namespace journeyman {

using Objectives = std::array<double, jm::max_objectives>;

// The name of each kind, by its number.
inline constexpr std::array<std::string_view, 6> heuristic_kinds{
    "mutation", "ruin-recreate", "local-search", "crossover", "reduction", "exploration"};

struct ObjectiveInfo {
    std::string name;
    std::string unit;
    bool maximised = false;
};

// A problem that a domain has loaded. It is immutable, and threads share it.
class Instance {
public:
    Instance(const Plugin& domain, const std::vector<InputFile>& files, Settings settings);

    const Plugin& domain() const { return *domain_; }
    const jm_instance* handle() const { return handle_.get(); }
    const Settings& settings() const { return settings_; }
    const std::vector<std::string>& warnings() const { return warnings_; }

    const std::string& name() const { return name_; }
    const std::vector<std::string>& file_names() const { return file_names_; }
    const std::vector<std::string>& file_hashes() const { return file_hashes_; }
    // The contents of its files and of those that settings name, by hash, without the largest.
    const std::map<std::string, std::string>& sources() const { return sources_; }
    std::uint64_t dimension() const { return info_->dimension; }
    // Of the content of its files, of those that settings name to change the problem, and of what
    // else the domain says that it loaded.
    const std::string& hash() const { return hash_; }

    const std::vector<ObjectiveInfo>& objectives() const { return objectives_; }
    std::size_t objective_count() const { return objectives_.size(); }
    // Turns minimised objectives into those that people see, and back.
    std::vector<double> natural(const Objectives& minimised) const;
    const Objectives& signs() const { return signs_; }

    std::span<const jm_heuristic> heuristics() const {
        return {info_->heuristics, info_->heuristic_count};
    }
    const jm_text* heuristic_names() const { return info_->heuristic_names; }
    std::string_view heuristic_set() const { return jm::view(info_->heuristic_set); }
    // Equal exactly when the domain and its heuristics are.
    const std::string& signature() const { return signature_; }
    double prohibitive_price() const { return info_->prohibitive_price; }

private:
    void check_info() const;
    void describe(const std::vector<InputFile>& files);

    const Plugin* domain_;
    Settings settings_;
    std::unique_ptr<jm_instance, void (*)(jm_instance*)> handle_;
    const jm_instance_info* info_ = nullptr;
    std::vector<std::string> warnings_;
    std::vector<std::string> file_names_;
    std::vector<std::string> file_hashes_;
    std::map<std::string, std::string> sources_;
    std::vector<ObjectiveInfo> objectives_;
    Objectives signs_{};
    std::string name_;
    std::string hash_;
    std::string signature_;
};

}  // namespace journeyman
