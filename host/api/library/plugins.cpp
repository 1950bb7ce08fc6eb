#include "library/plugins.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "common/output_files.hpp"
#include "common/text.hpp"
#include "search/barrier.hpp"

namespace journeyman {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_name = 64;

void check_name(const Registry& registry, const std::string& name) {
    if (!is_identifier(name) || name.front() == '-' || name.size() > longest_name) {
        throw BadInput(fmt::format(
            "a plugin's name has up to {} of a-z, 0-9, '-' and '_', so '{}' cannot be one",
            longest_name, name));
    }
    const auto rival = std::ranges::find(registry.plugins(), name, &Plugin::name);
    if (rival != registry.plugins().end()) {
        throw BadInput(fmt::format("the name '{}' is taken by {}", name, rival->path()));
    }
    if (std::error_code unknown; fs::exists(name, unknown) && !fs::is_empty(name, unknown)) {
        throw BadInput(fmt::format("{}: it exists already, and is left as it is", name));
    }
}

Json parameters_json(const std::vector<Parameter>& parameters) {
    Json list = Json::array();
    for (const Parameter& parameter : parameters) {
        Json entry{{"key", parameter.key},
                   {"type", parameter.type_name()},
                   {"default", parameter.default_value},
                   {"help", parameter.help}};
        if (parameter.type == JM_CHOICE) {
            entry["choices"] = parameter.choices;
        } else if (parameter.type == JM_INTEGER || parameter.type == JM_REAL) {
            entry["minimum"] = parameter.minimum;
            entry["maximum"] = parameter.maximum;
        }
        list.push_back(entry);
    }
    return list;
}

}  // namespace

std::vector<const Plugin*> list_plugins(const Registry& registry) {
    std::vector<const Plugin*> plugins;
    for (const Plugin& plugin : registry.plugins()) {
        plugins.push_back(&plugin);
    }
    std::ranges::sort(plugins, {}, [](const Plugin* p) { return std::pair(p->kind(), p->name()); });
    return plugins;
}

Facts facts_of(const Plugin& plugin) {
    const auto list = [](jm_text names) { return jm::split(jm::view(names)); };
    if (plugin.kind() == JM_DOMAIN) {
        return {{"recommended_solvers", list(plugin.domain().recommended_solver)},
                {"solution_formats", plugin.formats()},
                {"search_features", search_features_of(plugin)},
                {"instance_features", instance_features_of(plugin)}};
    }
    constexpr std::pair<std::uint32_t, const char*> trait_names[]{
        {JM_SINGLE_OBJECTIVE, "single-objective"},
        {JM_MULTI_OBJECTIVE, "multi-objective"},
        {JM_CONSTRUCTIVE, "constructive"},
        {JM_DECOMPOSES, "decomposes"},
        {JM_FINISHES, "finishes"}};
    std::vector<std::string> traits;
    for (const auto& [bit, name] : trait_names) {
        if ((plugin.solver().traits & bit) != 0) {
            traits.emplace_back(name);
        }
    }
    return {{"traits", traits},
            {"required_features", list(plugin.solver().required)},
            {"wanted_features", list(plugin.solver().wanted)}};
}

Json describe_plugin(const Plugin& plugin) {
    Json json{{"name", plugin.name()},       {"kind", plugin.kind_name()},
              {"version", plugin.version()}, {"summary", plugin.summary()},
              {"path", plugin.path()},       {"parameters", parameters_json(plugin.parameters())}};
    if (plugin.kind() != JM_EXPERT) {
        json[plugin.kind() == JM_DOMAIN ? "generator_parameters" : "training_parameters"] =
            parameters_json(plugin.other_parameters());
    }
    for (const auto& [key, names] : facts_of(plugin)) {
        json[key] = names;
    }
    return json;
}

std::vector<std::string> new_plugin(const Registry& registry, const std::string& kind,
                                    const std::string& name, const std::string& language,
                                    std::uint64_t objectives) {
    if (const std::vector<std::string> kinds{"domain", "expert", "learner"};
        !contains(kinds, kind)) {
        throw BadOption(unknown_name("kind", kind, kinds));
    }
    if (language != "c++" && (language != "c" || kind != "expert") &&
        (language != "python" || kind == "learner")) {
        throw BadOption(
            fmt::format("there is no example of the kind '{}' in '{}'", kind, language));
    }
    if (objectives != 1 && (objectives != 2 || kind != "domain" || language != "c++")) {
        throw BadOption("the examples have 1 or 2 objectives, and 2 only for domains in C++");
    }
    check_name(registry, name);

    const std::string example = language != "c++" ? language + "_" + kind
                                : objectives == 2 ? "front_domain"
                                                  : kind;
    make_folder(name);
    std::vector<std::string> files;
    for (const fs::path& path :
         fs::directory_iterator(registry.prefix() + "/share/journeyman/templates/" + example)) {
        if (!fs::is_regular_file(path)) {
            continue;  // Such as Python's cache.
        }
        files.push_back(name / path.filename());
        write_file(files.back(),
                   boost::replace_all_copy(read_file(path).content, "my_" + example, name));
    }
    std::ranges::sort(files);

    return files;
}

}  // namespace journeyman
