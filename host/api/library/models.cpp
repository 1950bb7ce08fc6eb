#include "library/models.hpp"

#include <fmt/format.h>

#include <cstring>
#include <map>

#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/text.hpp"
#include "report/model_description.hpp"
#include "store/sources.hpp"

namespace journeyman {
namespace {

struct DescribedModel {
    Json description;
    std::map<std::string, std::string> tensors;  // Their bytes.
};

DescribedModel read_described(const std::string& path) {
    const InputFile file = read_file(path);
    Json header = model_header(file.content);
    if (!header.contains("__metadata__") || !header["__metadata__"].contains("learner")) {
        throw BadInput(path + ": this is no model with Journeyman's metadata, or it is damaged");
    }
    DescribedModel model{{{"file", path}}, {}};
    model.description.update(describe_model(header["__metadata__"]));
    header.erase("__metadata__");
    std::uint64_t length = 0;
    std::memcpy(&length, file.content.data(), sizeof length);
    try {
        const std::string_view data =
            std::string_view(file.content).substr(sizeof length).substr(length);
        for (const auto& tensor : header.items()) {
            const auto [begin, end] =
                tensor.value().at("data_offsets").get<std::array<std::size_t, 2>>();
            model.tensors[tensor.key()] = data.substr(begin, end - begin);
            if (end < begin || end > data.size()) {
                throw std::out_of_range(tensor.key());
            }
        }
    } catch (const std::exception&) {
        throw BadInput(path + ": the file is damaged: a tensor is missing or cut off");
    }
    return model;
}

std::string cell_of(const Json& value) {
    return value.is_number_float() ? fmt::format("{:.4g}", value.get<double>())
           : value.is_null()       ? "-"
           : value.is_boolean()
               ? (value == true ? "yes" : "no")
               : on_one_line(value.is_string() ? value.get<std::string>() : to_text(value));
}

// A column that no row has a value for is left out.
std::string table_of(const Json& rows, std::vector<std::string> keys, const std::string& first) {
    std::erase_if(keys, [&](const std::string& key) {
        return std::ranges::all_of(
            rows, [&](const Json& row) { return row.value(key, Json()).is_null(); });
    });
    if (keys.empty()) {
        return "";
    }
    std::vector<std::vector<std::string>> cells{keys};
    cells.front().front() = on_one_line(first);
    for (const Json& row : rows) {
        std::ranges::transform(
            keys, std::back_inserter(cells.emplace_back()),
            [&](const std::string& key) { return cell_of(row.value(key, Json())); });
    }
    return "\n" + tabulate(cells);
}

std::string story_of(const Json& model) {
    const std::string domain = model["domain"];
    std::string text = on_one_line(fmt::format("{}: a model of {} for {}", cell_of(model["file"]),
                                               cell_of(model["learner"]),
                                               domain.empty() ? "any domain" : domain)) +
                       "\n";
    for (const char* key : {"start", "training", "gain"}) {
        text += model[key].get<std::string>().empty() ? "" : cell_of(model[key]) + "\n";
    }
    return text;
}

}  // namespace

Json show_model(const std::string& path, const std::string& against) {
    DescribedModel model = read_described(path);
    Json& shown = model.description;
    shown["tensors"] = model.tensors.size();
    if (against.empty()) {
        return shown;
    }
    const DescribedModel other = read_described(against);
    if (other.description["learner"] != shown["learner"]) {
        throw BadInput(fmt::format("{} is a model of {}, and {} of {}", path,
                                   cell_of(shown["learner"]), against,
                                   cell_of(other.description["learner"])));
    }
    for (Json& quantity : shown["quantities"]) {
        quantity["against"] = nullptr;
        for (const Json& twin : other.description["quantities"]) {
            if (twin["group"] == quantity["group"] && twin["name"] == quantity["name"]) {
                quantity["against"] = twin["value"];
            }
        }
    }
    shown["against"] = other.description;
    Json& differing = shown["differing_tensors"] = Json::array();
    for (const auto& [name, bytes] : model.tensors) {
        if (!other.tensors.contains(name) || other.tensors.at(name) != bytes) {
            differing.push_back(name);
        }
    }
    return shown;
}

std::string model_text(const Json& shown) {
    std::string text = story_of(shown);
    if (shown.contains("against")) {
        text +=
            fmt::format("\nAgainst {}\n{} of the {} tensors differ.\n", story_of(shown["against"]),
                        shown["differing_tensors"].size(), cell_of(shown["tensors"]));
    }
    text += table_of(shown["matches"], {"challenger", "wins", "ties", "losses", "p", "kept"},
                     "Against the best so far");
    Json groups = Json::object();
    for (const Json& quantity : shown["quantities"]) {
        groups[quantity["group"].get<std::string>()].push_back(quantity);
    }
    for (const auto& group : groups.items()) {
        text += table_of(group.value(), {"name", "start", "value", "against"}, group.key());
    }
    // Without named quantities, these say most.
    for (const char* part : {"design", "recipe"}) {
        Json rows = Json::array();
        for (const auto& member : shown[part].items()) {
            if (groups.empty() && shown[part].is_object() && !member.value().is_object() &&
                member.key() != "earlier") {
                const Json other = shown.contains("against") ? shown["against"][part] : Json();
                rows.push_back(
                    {{"name", member.key()},
                     {"value", member.value()},
                     {"against", other.contains(member.key()) ? other[member.key()] : Json()}});
            }
        }
        text += table_of(rows, {"name", "value", "against"}, std::string("Its ") + part);
    }
    return text;
}

}  // namespace journeyman
