#include "loader/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <span>
#include <utility>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"

namespace journeyman {
namespace {

std::string_view key_of(const Settings::Entry& entry) { return entry.parameter.key; }

[[noreturn]] void refuse_unknown(const std::string& name, const std::vector<Scope>& scopes) {
    const bool prefixed = name.find('.') != std::string::npos;
    std::vector<std::string> known;
    for (const Scope& scope : scopes) {
        if (scope.yields && !name.starts_with(scope.prefix + ".")) {
            continue;
        }
        for (const Settings::Entry& entry : scope.settings->entries()) {
            known.push_back((prefixed ? scope.prefix + "." : "") + entry.parameter.key);
        }
    }
    throw BadInput(unknown_name("key", name, known));
}

// The settings that declare KEY or PREFIX.KEY, and the bare key.
std::pair<Settings*, std::string> find_owner(const std::string& name,
                                             const std::vector<Scope>& scopes) {
    const std::size_t dot = name.find('.');
    const std::string key = dot == std::string::npos ? name : name.substr(dot + 1);
    std::vector<const Scope*> owners;
    for (const Scope& scope : scopes) {
        if (scope.settings->declares(key) &&
            (dot == std::string::npos || name.substr(0, dot) == scope.prefix)) {
            owners.push_back(&scope);
        }
    }
    if (owners.size() > 1) {
        std::erase_if(owners, [](const Scope* scope) { return scope->yields; });
    }
    if (owners.empty()) {
        refuse_unknown(name, scopes);
    }
    if (owners.size() > 1) {
        throw BadInput(fmt::format("the key '{0}' is ambiguous; write {1}.{0} or {2}.{0}", key,
                                   owners[0]->prefix, owners[1]->prefix));
    }
    return {owners.front()->settings, key};
}

}  // namespace

Settings::Settings(const std::vector<Parameter>& parameters) {
    for (const Parameter& parameter : parameters) {
        const bool unset = parameter.default_value.empty();
        entries_.push_back(
            {parameter, unset ? ParameterValue{} : parameter.parse(parameter.default_value), {}});
    }
}

bool Settings::declares(std::string_view key) const {
    return std::ranges::find(entries_, key, key_of) != entries_.end();
}

void Settings::set(std::string_view key, std::string_view text) {
    Entry& entry = *std::ranges::find(entries_, key, key_of);
    entry.value = entry.parameter.parse(text);
    entry.given = true;
    if (entry.parameter.type != JM_FILE) {
        return;
    }
    const Parameter parameter = entry.parameter;
    const bool several = parameter.several_files && !std::filesystem::exists(text);
    const std::vector<std::string> names =
        several ? jm::split(text, ',') : std::vector{entry.value.text};
    entry = {parameter, {names.front()}, read_file(names.front()).content, true};
    std::erase_if(entries_, [&, seen = false](const Entry& other) mutable {
        return key_of(other) == key && std::exchange(seen, true);
    });
    for (const std::string& name : std::span(names).subspan(1)) {
        entries_.push_back({parameter, {name}, read_file(name).content, true});
    }
}

void Settings::set_file(std::string_view key, InputFile file) {
    Entry& entry = *std::ranges::find(entries_, key, key_of);
    if (entry.parameter.type != JM_FILE) {
        throw BadInput(fmt::format("'{}' must be {}, not an array or a table", key,
                                   entry.parameter.expectation()));
    }
    entry.value.text = std::move(file.name);
    entry.content = std::move(file.content);
    entry.given = true;
}

std::vector<jm_setting> Settings::view() const {
    std::vector<jm_setting> items;
    items.reserve(entries_.size());
    for (const Entry& entry : entries_) {
        items.push_back({sizeof(jm_setting), entry.given ? 1U : 0U, jm::text(entry.parameter.key),
                         jm::text(entry.value.text), entry.value.number, jm::text(entry.content)});
    }
    return items;
}

std::vector<std::string> Settings::file_names() const {
    std::vector<std::string> names;
    for (const Entry& entry : entries_) {
        if (entry.parameter.type == JM_FILE && entry.given) {
            names.push_back(entry.value.text);
        }
    }
    return names;
}

void assign(const std::vector<std::string>& assignments, const std::vector<Scope>& scopes,
            std::vector<InputFile> set_files) {
    for (const std::string& assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string::npos) {
            throw BadInput(fmt::format("a setting is written KEY=VALUE, not '{}'", assignment));
        }
        const auto [owner, key] = find_owner(formats::lower(assignment.substr(0, equals)), scopes);
        owner->set(key, assignment.substr(equals + 1));
    }
    for (InputFile& file : set_files) {
        const auto [owner, key] = find_owner(formats::lower(file.name), scopes);
        owner->set_file(key, std::move(file));
    }
}

}  // namespace journeyman
