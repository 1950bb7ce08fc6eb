#include "store/sources.hpp"

#include <cstring>

#include "common/hash.hpp"
#include "formats/json_depth.hpp"

namespace journeyman {
namespace {

// A safetensors file opens with the length of a JSON header.
Json metadata_of(std::string_view model) {
    std::uint64_t length = 0;
    if (model.size() > sizeof length) {
        std::memcpy(&length, model.data(), sizeof length);
        const std::string_view text = model.substr(sizeof length, length);
        const Json header = try_parse_json(formats::nested_too_deep(text) ? "" : text);
        if (header.contains("__metadata__") && header["__metadata__"].is_object()) {
            return header["__metadata__"];
        }
    }
    return Json::object();
}

std::string stored_input(Database& database, const std::string& hash) {
    Statement row = database.query("SELECT content FROM inputs WHERE hash = ?", hash);
    if (!row.next()) {
        throw BadInput("the database does not hold the instance's files");
    }
    return row.text(0);
}

}  // namespace

void keep_sources(Database& database, const Instance& instance) {
    for (const auto& [hash, content] : instance.sources()) {
        database.run("INSERT OR IGNORE INTO inputs (hash, content) VALUES (?, ?)", hash,
                     Bytes{content});
    }
}

void keep_sources(Database& database, const PreparedRun& prepared) {
    keep_sources(database, *prepared.instance);
    if (const SolverChoice& solver = prepared.named->choice(); solver.model) {
        keep_model(database, solver.plugin->name(), *solver.model);
    }
}

Instance stored_instance(Database& database, const Plugin& domain, const Json& run,
                         const std::vector<std::string>& assignments) {
    std::vector<InputFile> files;
    for (const Json& name : run["files"]) {
        const Json& hashes = run["file_hashes"];
        const std::string hash = files.size() < hashes.size() ? hashes[files.size()] : "";
        files.push_back({name, stored_input(database, hash)});
    }
    if (files.empty()) {
        throw BadInput("the database does not name the instance's files");
    }
    const Settings defaults(domain.parameters());
    Settings settings = defaults;
    for (const Settings::Entry& entry : defaults.entries()) {
        const std::string& key = entry.parameter.key;
        const std::string value = run["domain_settings"].value(key, entry.value.text);
        if (value == entry.value.text) {
            continue;
        }
        if (entry.parameter.type == JM_FILE) {
            settings.set_file(key, {key, stored_input(database, value)});
        } else {
            settings.set(key, value);
        }
    }
    assign(assignments, {{"domain", &settings}});
    return {domain, files, std::move(settings)};
}

std::string keep_model(Database& database, const std::string& learner, const InputFile& model) {
    std::string hash = hash_of(model.content);
    database.run("INSERT OR IGNORE INTO models (hash, learner, file, metadata) VALUES (?, ?, ?, ?)",
                 hash, learner, model.name, to_text(metadata_of(model.content)));
    return hash;
}

}  // namespace journeyman
