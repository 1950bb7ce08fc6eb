#include "neural/model_file.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/json_depth.hpp"

namespace neural {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputRange, name, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainingInstance, name, hash)

namespace {

using Json = nlohmann::json;

constexpr const char* checksum_key = "checksum";

// The one list of the card's fields. Text is stored as it is, and lists as JSON.
template <class Card, class Visit>
void visit_fields(Card& card, Visit&& visit) {
    visit("learner", card.learner);
    visit("design", card.design);
    visit("domain", card.domain);
    visit("heuristic_set", card.heuristic_set);
    visit("heuristic_names", card.heuristic_names);
    visit("signature", card.signature);
    visit("required_features", card.required_features);
    visit("input_ranges", card.input_ranges);
    visit("teachers", card.teachers);
    visit("instances", card.instances);
    visit("recipe", card.recipe);
    visit("evaluation", card.evaluation);
}

template <class Value>
std::string to_valid_json(const Value& value) {
    return Json(value).dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Invalid UTF-8 is replaced here, so that the checksum covers the text as it is stored.
std::string encode(const std::string& text) { return Json::parse(to_valid_json(text)); }
template <class Item>
std::string encode(const std::vector<Item>& list) {
    return to_valid_json(list);
}

void decode(const std::string& stored, std::string& text) { text = stored; }
template <class Item>
void decode(const std::string& stored, std::vector<Item>& list) {
    Json::parse(stored).get_to(list);
}

// Part of the format: the names and values of the other metadata and then of the tensors, by name.
// Every tensor counts as 32-bit floats.
std::string checksum(const Tensors& tensors, const Metadata& metadata) {
    boost::crc_32_type crc;
    for (const auto& [key, value] : metadata) {
        if (key != checksum_key) {
            crc.process_bytes(key.data(), key.size());
            crc.process_bytes(value.data(), value.size());
        }
    }
    for (const auto& [name, tensor] : tensors) {
        crc.process_bytes(name.data(), name.size());
        crc.process_bytes(tensor.values.data(), tensor.values.size() * sizeof(float));
    }
    return fmt::format("{:08x}", crc.checksum());
}

[[noreturn]] void refuse_field(std::string_view file_name, std::string_view key) {
    throw jm::BadInput(
        fmt::format("{}: the file is damaged: its metadata has no valid '{}'", file_name, key));
}

void check_version(const Metadata& metadata, std::string_view file_name) {
    const auto stored = metadata.find("format_version");
    if (stored == metadata.end()) {
        throw jm::BadInput(
            fmt::format("{}: this safetensors file is no Journeyman model", file_name));
    }
    const std::string& text = stored->second;
    int version = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, version).ptr != end || version < 1) {
        refuse_field(file_name, stored->first);
    }
    if (version > format_version) {
        throw jm::BadInput(fmt::format(
            "{}: the model has format version {}, and this program reads up to version {}; "
            "update Journeyman",
            file_name, version, format_version));
    }
}

ModelCard read_card(const Metadata& metadata, std::string_view file_name) {
    ModelCard card;
    visit_fields(card, [&](const char* key, auto& field) {
        if (!metadata.contains(key) || formats::nested_too_deep(metadata.at(key))) {
            refuse_field(file_name, key);
        }
        try {
            decode(metadata.at(key), field);
        } catch (const Json::exception&) {
            refuse_field(file_name, key);
        }
    });
    for (const InputRange& range : card.input_ranges) {
        if (!std::isfinite(range.low) || !std::isfinite(range.high) || range.low > range.high) {
            refuse_field(file_name, "input_ranges");
        }
    }
    return card;
}

}  // namespace

std::string write_model(const ModelFile& model) {
    Metadata metadata{{"format_version", std::to_string(format_version)}};
    visit_fields(model.card,
                 [&](const char* key, const auto& field) { metadata[key] = encode(field); });
    metadata[checksum_key] = checksum(model.tensors, metadata);
    return write_safetensors(model.tensors, metadata);
}

ModelFile read_model(const jm::File& file, std::string_view learner) {
    Safetensors stored = read_safetensors(file);
    check_version(stored.metadata, file.name);
    // A tool that edits a model may leave the checksum out.
    const auto sum = stored.metadata.find(checksum_key);
    if (sum != stored.metadata.end() && sum->second != checksum(stored.tensors, stored.metadata)) {
        throw jm::BadInput(fmt::format(
            "{}: the file is damaged: its content does not match its checksum", file.name));
    }

    ModelFile model{read_card(stored.metadata, file.name), std::move(stored.tensors)};
    if (model.card.learner != learner) {
        throw jm::BadInput(fmt::format("{}: this is a model for '{:.80}', not for '{}'", file.name,
                                       model.card.learner, learner));
    }
    return model;
}

const std::vector<float>& values_of(const Tensors& tensors, const std::string& name,
                                    const std::vector<std::size_t>& shape,
                                    std::string_view file_name) {
    const auto found = tensors.find(name);
    if (found == tensors.end() || found->second.shape != shape) {
        throw jm::BadInput(
            fmt::format("{}: the file is damaged: the tensor '{}' {}", file_name, name,
                        found == tensors.end() ? "is missing" : "has the wrong shape"));
    }
    return found->second.values;
}

void require_suitable(const ModelCard& card, std::string_view file_name, const jm::Brief& brief) {
    if (!card.signature.empty() && card.signature != brief.signature()) {
        const std::string set =
            card.heuristic_set.empty() ? "" : " --set heuristics=" + card.heuristic_set;
        throw jm::BadInput(fmt::format(
            "{}: the model is for other heuristics; use it with --domain {}{}, or train one on "
            "runs that use these heuristics",
            file_name, card.domain, set));
    }
    for (const std::string& feature : card.required_features) {
        if (!brief.granted(feature)) {
            throw jm::BadInput(fmt::format(
                "{}: the model needs the feature '{}', which is denied or not offered here; "
                "grant it, or train a model without it",
                file_name, feature));
        }
    }
}

}  // namespace neural
