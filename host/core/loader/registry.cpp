#include "loader/registry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/dll/shared_library.hpp>
#include <cstdlib>
#include <filesystem>
#include <ranges>

#include "common/text.hpp"
#include "formats/text.hpp"
#include "loader/crash_guard.hpp"

namespace journeyman {
namespace {

namespace fs = std::filesystem;

constexpr const char* entry_point = "journeyman_plugin";

// A domain and a solver may have one name.
bool clash(const Plugin& a, const Plugin& b) {
    return a.name() == b.name() && (a.kind() == JM_DOMAIN) == (b.kind() == JM_DOMAIN);
}

// A library may have started threads or registered destructors, so it is never unloaded.
const jm_plugin* open_library(const fs::path& path) {
    constexpr auto mode = boost::dll::load_mode::rtld_now | boost::dll::load_mode::rtld_local |
                          static_cast<boost::dll::load_mode::type>(RTLD_NODELETE);
    std::error_code error;
    const boost::dll::shared_library library(path, error, mode);
    if (error) {
        const char* detail = dlerror();
        throw Fault(detail != nullptr ? detail : error.message());
    }
    if (!library.has(entry_point)) {
        throw Fault(fmt::format("it does not export '{}'", entry_point));
    }
    return library.get<const jm_plugin*()>(entry_point)();
}

std::vector<std::string> plugin_path() {
    const char* listed = std::getenv("JOURNEYMAN_PLUGIN_PATH");
    std::vector<std::string> folders = jm::split(listed != nullptr ? listed : "", ':');
    // An empty entry does not mean the working directory, as it would in PATH.
    std::erase(folders, "");
    return folders;
}

std::vector<fs::path> files_ending_in(std::string_view extension, const std::string& folder,
                                      std::error_code& error) {
    std::vector<fs::path> paths;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (entry.path().extension() == extension) {
            paths.push_back(fs::canonical(folder) / entry.path().filename());
        }
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace

Registry Registry::load(std::string prefix) {
    Registry registry;
    registry.prefix_ = std::move(prefix);
    for (const std::string& folder : plugin_path()) {
        registry.load_folder(folder);
    }
    registry.users_count_ = registry.plugins_->size();
    registry.load_folder(registry.installed("lib/journeyman/plugins"));
    return registry;
}

void Registry::load_folder(const std::string& folder) {
    std::error_code error;
    const std::vector<fs::path> paths = files_ending_in(".so", folder, error);
    if (error) {
        refusals_.push_back({folder, error.message()});
    }
    for (const fs::path& path : paths) {
        if (std::ranges::find(*plugins_, path.string(), &Plugin::path) != plugins_->end()) {
            continue;
        }
        try {
            const LoadingGuard guard(path);
            add(open_library(path), path);
        } catch (const std::exception& refusal) {
            refusals_.push_back({path, refusal.what()});
        }
    }
}

void Registry::add(const jm_plugin* described, const std::string& path) {
    Plugin plugin(described, path);
    const auto rival =
        std::ranges::find_if(*plugins_, [&](const Plugin& other) { return clash(plugin, other); });
    if (rival == plugins_->end()) {
        plugins_->push_back(std::move(plugin));
    } else if (!is_users(rival->name())) {
        throw Fault(fmt::format("its name '{}' is taken by {}", plugin.name(), rival->path()));
    }
}

Registry Registry::with(Plugin plugin) const {
    Registry wider = *this;
    wider.plugins_ = std::make_shared<std::deque<Plugin>>();
    for (std::size_t place = 0; const Plugin& other : *plugins_) {
        const bool displaced = clash(plugin, other);
        if (!displaced) {
            wider.plugins_->push_back(other);
        }
        wider.users_count_ -= displaced && place < users_count_ ? 1 : 0;
        ++place;
    }
    wider.plugins_->push_front(std::move(plugin));
    ++wider.users_count_;
    return wider;
}

bool Registry::is_users(const std::string& name) const {
    return std::ranges::count(*plugins_ | std::views::take(users_count_), name, &Plugin::name) > 0;
}

const Plugin& Registry::find(std::string_view noun, std::string_view name,
                             std::initializer_list<std::uint32_t> kinds) const {
    std::vector<std::string> known;
    for (const Plugin& plugin : *plugins_) {
        if (std::ranges::find(kinds, plugin.kind()) != kinds.end()) {
            if (plugin.name() == formats::lower(name)) {
                return plugin;
            }
            if (!contains(known, plugin.name())) {
                known.push_back(plugin.name());
            }
        }
    }
    throw BadInput(unknown_name(noun, name, known));
}

const Plugin& Registry::any(std::string_view name) const {
    return find("plugin", name, {JM_DOMAIN, JM_EXPERT, JM_LEARNER});
}

std::vector<const Plugin*> Registry::named(std::string_view name) const {
    const Plugin& first = any(name);
    std::vector<const Plugin*> all;
    for (const Plugin& plugin : *plugins_) {
        if (plugin.name() == first.name()) {
            all.push_back(&plugin);
        }
    }
    return all;
}

const Plugin& Registry::domain(std::string_view name) const {
    return find("domain", name, {JM_DOMAIN});
}

const Plugin& Registry::solver(std::string_view name) const {
    return find("solver", name, {JM_EXPERT, JM_LEARNER});
}

const Plugin& Registry::learner(std::string_view name) const {
    return find("learner", name, {JM_LEARNER});
}

const Plugin& Registry::domain_for(const std::vector<InputFile>& files) const {
    std::vector<std::string> all;
    std::vector<std::string> readers;
    std::vector<std::string> claimants;
    for (const Plugin& plugin : *plugins_) {
        if (plugin.kind() == JM_DOMAIN) {
            all.push_back(plugin.name());
            const std::uint32_t verdict = plugin.recognise(files);
            if (verdict != JM_FOREIGN) {
                (verdict == JM_RECOGNISED ? claimants : readers).push_back(plugin.name());
            }
        }
    }
    std::ranges::sort(all);
    // The user's plugins stand first.
    if (claimants.size() == 1 ||
        (claimants.size() > 1 && is_users(claimants[0]) && !is_users(claimants[1]))) {
        return domain(claimants.front());
    }
    const std::string& name = files.front().name;
    const std::vector<std::string>& choices = claimants.empty() ? readers : claimants;
    if (!choices.empty()) {
        throw BadInput(fmt::format("{}: does not say which problem it poses; add --domain {}{}",
                                   name, choices.size() > 1 ? "with one of " : "", join(choices)));
    }
    if (files.front().content.empty()) {
        throw BadInput(name + ": the file is empty");
    }
    if (files.front().content.find('\0') != std::string::npos) {
        throw BadInput(name +
                       ": no domain recognises this file, which is not plain text; unpack an "
                       "archive, and save a spreadsheet as \"CSV UTF-8\"");
    }
    throw BadInput(fmt::format(
        "{}: no domain recognises {}; add --domain with one of {} to read "
        "it as that or learn what is wrong",
        name, files.size() > 1 ? "these files as one instance" : "this file", join(all)));
}

const Plugin* Registry::decomposer() const {
    const auto found = std::ranges::find_if(*plugins_, [](const Plugin& plugin) {
        return plugin.kind() != JM_DOMAIN && (plugin.solver().traits & JM_DECOMPOSES) != 0;
    });
    return found != plugins_->end() ? &*found : nullptr;
}

std::string Registry::installed(std::string_view relative) const {
    return fs::path(prefix_) / relative;
}

std::vector<std::string> describe_refusals(const Registry& registry) {
    std::vector<std::string> warnings;
    warnings.reserve(registry.refusals().size());
    for (const auto& [path, reason] : registry.refusals()) {
        warnings.push_back(fmt::format("{} is not loaded: {}", path, reason));
    }
    return warnings;
}

std::vector<std::string> python_plugin_files() {
    constexpr std::size_t bytes_searched = 1 << 20;
    std::vector<std::string> files;
    for (const std::string& folder : plugin_path()) {
        std::error_code reported_by_load;
        for (const fs::path& path : files_ending_in(".py", folder, reported_by_load)) {
            if (read_opening(path, bytes_searched).find("journeyman") != std::string::npos &&
                !contains(files, path.string())) {
                files.push_back(path);
            }
        }
    }
    return files;
}

}  // namespace journeyman
