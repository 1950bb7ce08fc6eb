#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/files.hpp"
#include "loader/plugin.hpp"

namespace journeyman {

// The plugins of an installation. Copies share them, and references last as long as any copy.
class Registry {
public:
    struct Refusal {
        std::string path;
        std::string reason;
    };

    // Loads from each folder of JOURNEYMAN_PLUGIN_PATH, then from `prefix`, the folder that holds
    // `bin`, `lib` and `share`. The user's plugins go before shipped ones in all things, so that a
    // new release cannot displace them.
    static Registry load(std::string prefix);

    const std::string& prefix() const { return prefix_; }
    std::string installed(std::string_view relative) const;

    // Throws Fault if the plugin is unusable or its name is taken.
    void add(const jm_plugin* described, const std::string& path = "");
    // A registry that also has this plugin, ahead of all others and in place of a domain or solver
    // of its name. This one stays as it is, so it may be in use.
    Registry with(Plugin plugin) const;

    void refuse(Refusal refusal) { refusals_.push_back(std::move(refusal)); }

    const std::deque<Plugin>& plugins() const { return *plugins_; }
    const std::vector<Refusal>& refusals() const { return refusals_; }

    // These throw BadInput that lists the choices.
    const Plugin& any(std::string_view name) const;
    std::vector<const Plugin*> named(std::string_view name) const;  // A domain, a solver or both.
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

    std::string prefix_;
    std::shared_ptr<std::deque<Plugin>> plugins_ = std::make_shared<std::deque<Plugin>>();
    std::size_t users_count_ = 0;
    std::vector<Refusal> refusals_;
};

// A warning for each plugin that is not loaded.
std::vector<std::string> describe_refusals(const Registry& registry);

// The Python files in the folders of JOURNEYMAN_PLUGIN_PATH that mention the package. Only Python
// can load them.
std::vector<std::string> python_plugin_files();

}  // namespace journeyman
