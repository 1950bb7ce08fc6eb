#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "common/files.hpp"
#include "loader/plugin.hpp"

namespace journeyman {

// The plugins that a command can use. References to them last as long as the registry.
class Registry {
public:
    struct Refusal {
        std::string path;
        std::string reason;
    };

    // Loads from each folder of JOURNEYMAN_PLUGIN_PATH, then from the installation. The user's
    // plugins go before shipped ones in all things, so that a new release cannot displace them.
    static Registry load();

    // Throws Fault if the plugin is unusable or its name is taken.
    void add(const jm_plugin* described, const std::string& path = "");

    const std::deque<Plugin>& plugins() const { return plugins_; }
    const std::vector<Refusal>& refusals() const { return refusals_; }

    // These throw BadInput that lists the choices.
    const Plugin& any(std::string_view name) const;
    const Plugin& domain(std::string_view name) const;
    const Plugin& solver(std::string_view name) const;
    const Plugin& learner(std::string_view name) const;
    const Plugin& domain_for(const std::vector<InputFile>& files) const;

    // The first solver with the trait JM_DECOMPOSES, or null.
    const Plugin* decomposer() const;

private:
    void load_folder(const std::string& folder);
    bool is_users(const std::string& name) const;
    const Plugin& find(std::string_view noun, std::string_view name,
                       std::initializer_list<std::uint32_t> kinds) const;

    std::deque<Plugin> plugins_;
    std::size_t users_count_ = 0;
    std::vector<Refusal> refusals_;
};

// A path under the folder that holds the running program's `bin`.
std::string installed(std::string_view relative);

}  // namespace journeyman
