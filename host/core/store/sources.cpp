#include "store/sources.hpp"

#include <boost/algorithm/hex.hpp>
#include <cstring>
#include <filesystem>

#include "common/hash.hpp"
#include "formats/json_depth.hpp"
#include "store/run_description.hpp"

namespace journeyman {
namespace {

std::string stored_input(Database& database, const std::string& hash) {
    Statement row = database.query("SELECT content FROM inputs WHERE hash = ?", hash);
    if (!row.next()) {
        throw BadInput("the database does not hold the instance's files");
    }
    return row.text(0);
}

Instance load_described(const Plugin& domain, const Json& run,
                        const std::function<std::string(const std::string& hash)>& content_of,
                        const std::vector<std::string>& assignments) {
    std::vector<InputFile> files;
    for (const Json& name : run.at("files")) {
        const Json& hashes = run.at("file_hashes");
        const std::string hash = files.size() < hashes.size() ? hashes[files.size()] : "";
        files.push_back({name, content_of(hash)});
    }
    if (files.empty()) {
        throw BadInput("the database does not name the instance's files");
    }
    const Settings defaults(domain.parameters());
    Settings settings = defaults;
    for (const Settings::Entry& entry : defaults.entries()) {
        const std::string& key = entry.parameter.key;
        const std::string value = run.at("domain_settings").value(key, entry.value.text);
        if (value == entry.value.text) {
            continue;
        }
        if (entry.parameter.type == JM_FILE) {
            settings.set_file(key, {key, content_of(value)});
        } else {
            settings.set(key, value);
        }
    }
    assign(assignments, {{"domain", &settings}});
    return {domain, files, std::move(settings)};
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
    return load_described(
        domain, run, [&](const std::string& hash) { return stored_input(database, hash); },
        assignments);
}

std::string pack_instance(const Instance& instance) {
    const Json columns = describe_problem(instance).columns;
    Json packed;
    for (const char* key : {"domain", "domain_settings", "files", "file_hashes"}) {
        packed[key] = columns[key];
    }
    for (Json& name : packed["files"]) {
        name = std::filesystem::path(name.get<std::string>()).filename();
    }
    for (const auto& [hash, content] : instance.sources()) {
        packed["contents"][hash] = boost::algorithm::hex(content);
    }
    const bool whole = std::ranges::all_of(instance.file_hashes(), [&](const std::string& hash) {
        return instance.sources().contains(hash);
    });
    return whole ? to_text(packed) : "";
}

Instance unpack_instance(const Registry& registry, const std::string& packed) {
    try {
        const Json json = parse_json(packed);
        const Plugin& domain = registry.domain(json.at("domain").get<std::string>());
        if (domain.table<void>(JM_TABLE_DRAWING) == nullptr) {
            throw BadInput("the domain '" + domain.name() + "' draws nothing");
        }
        const auto content_of = [&](const std::string& hash) {
            return boost::algorithm::unhex(json.at("contents").at(hash).get<std::string>());
        };
        return load_described(domain, json, content_of, {});
    } catch (const Json::exception&) {
        throw BadInput("a part of `input` is missing");
    } catch (const boost::algorithm::hex_decode_error&) {
        throw BadInput("`input` is damaged");
    }
}

Json model_header(std::string_view model) {
    std::uint64_t length = 0;
    if (model.size() <= sizeof length) {
        return nullptr;
    }
    std::memcpy(&length, model.data(), sizeof length);
    const std::string_view text = model.substr(sizeof length, length);
    return try_parse_json(formats::nested_too_deep(text) ? "" : text);
}

std::string keep_model(Database& database, const std::string& learner, const InputFile& model) {
    std::string hash = hash_of(model.content);
    const Json header = model_header(model.content);
    const bool described = header.contains("__metadata__") && header["__metadata__"].is_object();
    database.run("INSERT OR IGNORE INTO models (hash, learner, file, metadata) VALUES (?, ?, ?, ?)",
                 hash, learner, model.name,
                 to_text(described ? header["__metadata__"] : Json::object()));
    return hash;
}

}  // namespace journeyman
