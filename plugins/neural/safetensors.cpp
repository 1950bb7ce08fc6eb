#include "neural/safetensors.hpp"

#include <fmt/format.h>
#include <hwy/base.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>
#include <set>
#include <tuple>

namespace neural {
namespace {

using Json = nlohmann::json;

static_assert(std::endian::native == std::endian::little, "the format is little-endian");

constexpr std::size_t prefix_bytes = sizeof(std::uint64_t);
constexpr const char* metadata_key = "__metadata__";

struct Entry {
    std::string name;
    std::vector<std::size_t> shape;
    std::size_t begin = 0;
    std::size_t end = 0;
    bool half = false;
};

constexpr std::size_t value_bytes(bool half) {
    return half ? sizeof(hwy::float16_t) : sizeof(float);
}

[[noreturn]] void damaged(std::string_view cause) {
    throw jm::BadInput(fmt::format("the file is damaged: {}", cause));
}

std::string_view header_of(std::string_view content) {
    if (content.size() <= prefix_bytes || content[prefix_bytes] != '{') {
        throw jm::BadInput(content.empty() ? "the file is empty" : "this is no safetensors file");
    }
    std::uint64_t length = 0;
    std::memcpy(&length, content.data(), prefix_bytes);
    if (length > max_header_bytes) {
        damaged(fmt::format("its header claims {} bytes, and the limit is {}", length,
                            max_header_bytes));
    }
    if (length > content.size() - prefix_bytes) {
        throw jm::BadInput("the file is truncated within its header");
    }
    return content.substr(prefix_bytes, length);
}

// Refuses, while parsing, what the format forbids and what would be costly to build.
Json parse_header(std::string_view header) {
    using Event = Json::parse_event_t;
    std::set<std::string> names;
    std::set<std::string> members;
    const auto watch = [&](int depth, Event event, const Json& parsed) {
        if ((event == Event::object_start && depth > 1) ||
            (event == Event::array_start && depth != 2)) {
            damaged("its header is not laid out as the format requires");
        }
        if (event == Event::object_start) {
            members.clear();
        }
        if (event == Event::key) {
            const auto& key = parsed.get_ref<const std::string&>();
            if (!(depth == 1 ? names : members).insert(key).second) {
                damaged(fmt::format("its header has '{:.80}' twice", key));
            }
            if (names.size() - names.count(metadata_key) > max_tensors) {
                throw jm::BadInput(fmt::format("it has more than {} tensors", max_tensors));
            }
        }
        return true;
    };
    Json parsed = Json::parse(header, watch, false);
    if (!parsed.is_object()) {
        damaged("its header is not valid JSON");
    }
    return parsed;
}

Metadata read_metadata(const Json& described) {
    if (!described.is_object() || !std::ranges::all_of(described, &Json::is_string)) {
        damaged("its metadata is not a map from text to text");
    }
    return described.get<Metadata>();
}

std::vector<std::size_t> read_sizes(const std::string& name, const Json& described,
                                    const char* key) {
    const auto list = described.find(key);
    if (list == described.end() || !list->is_array() ||
        !std::ranges::all_of(*list, &Json::is_number_unsigned)) {
        damaged(fmt::format("the tensor '{:.80}' has no valid '{}'", name, key));
    }
    return list->get<std::vector<std::size_t>>();
}

Entry read_entry(const std::string& name, const Json& described) {
    const auto type = described.find("dtype");
    if (type == described.end() || !type->is_string()) {
        damaged(fmt::format("the tensor '{:.80}' has no valid 'dtype'", name));
    }
    if (*type != "F32" && *type != "F16") {
        throw jm::BadInput(
            fmt::format("the tensor '{:.80}' has type {:.20}; only F16 and F32 are supported", name,
                        type->get<std::string>()));
    }
    std::vector<std::size_t> shape = read_sizes(name, described, "shape");
    const std::vector<std::size_t> offsets = read_sizes(name, described, "data_offsets");

    const bool half = *type == "F16";
    std::size_t bytes = value_bytes(half);
    bool overflow = false;
    for (const std::size_t extent : shape) {
        overflow |= __builtin_mul_overflow(bytes, extent, &bytes);
    }
    if (overflow || offsets.size() != 2 || offsets[0] > offsets[1] ||
        offsets[1] - offsets[0] != bytes) {
        damaged(fmt::format("the shape and offsets of the tensor '{:.80}' disagree", name));
    }
    return {name, std::move(shape), offsets[0], offsets[1], half};
}

// Each byte belongs to exactly one tensor, so what reading allocates is bound by the file's size.
void check_layout(std::vector<Entry>& entries, std::size_t data_bytes) {
    std::ranges::sort(entries, {}, [](const Entry& e) { return std::tuple(e.begin, e.end); });
    std::size_t end = 0;
    for (const Entry& entry : entries) {
        if (entry.begin != end) {
            damaged(
                fmt::format("the tensor '{:.80}' follows a gap or overlaps another", entry.name));
        }
        end = entry.end;
    }
    if (end > data_bytes) {
        throw jm::BadInput(fmt::format(
            "the file is truncated: its tensors need {} bytes, and it has {}", end, data_bytes));
    }
    if (end < data_bytes) {
        damaged("it goes on after its last tensor");
    }
}

Tensor read_tensor(const Entry& entry, std::string_view data) {
    const std::size_t bytes = entry.end - entry.begin;
    Tensor tensor{entry.shape, std::vector<float>(bytes / value_bytes(entry.half)), entry.half};
    if (entry.half) {
        std::vector<hwy::float16_t> halves(tensor.values.size());
        data.copy(reinterpret_cast<char*>(halves.data()), bytes, entry.begin);
        std::ranges::transform(halves, tensor.values.begin(),
                               [](hwy::float16_t half) { return hwy::F32FromF16(half); });
    } else {
        data.copy(reinterpret_cast<char*>(tensor.values.data()), bytes, entry.begin);
    }
    if (!std::ranges::all_of(tensor.values, [](float value) { return std::isfinite(value); })) {
        damaged(fmt::format("the tensor '{:.80}' holds NaN or infinity", entry.name));
    }
    return tensor;
}

Safetensors read_content(std::string_view content) {
    const std::string_view header = header_of(content);
    const std::string_view data = content.substr(prefix_bytes + header.size());
    const Json parsed = parse_header(header);

    Safetensors file;
    std::vector<Entry> entries;
    for (const auto& [name, described] : parsed.items()) {
        if (name == metadata_key) {
            file.metadata = read_metadata(described);
        } else {
            entries.push_back(read_entry(name, described));
        }
    }
    check_layout(entries, data.size());
    for (const Entry& entry : entries) {
        file.tensors[entry.name] = read_tensor(entry, data);
    }
    return file;
}

}  // namespace

void Tensor::halve() {
    half = true;
    for (float& value : values) {
        value = hwy::F32FromF16(hwy::F16FromF32(value));
    }
}

Safetensors read_safetensors(const jm::File& file) {
    try {
        return read_content(file.content);
    } catch (const jm::BadInput& cause) {
        throw jm::BadInput(fmt::format("{}: {}", file.name, cause.what()));
    }
}

std::string write_safetensors(const Tensors& tensors, const Metadata& metadata) {
    Json described;
    described[metadata_key] = metadata;
    std::string data;
    for (const auto& [name, tensor] : tensors) {
        const std::size_t begin = data.size();
        std::vector<hwy::float16_t> halves(tensor.half ? tensor.values.size() : 0);
        std::transform(tensor.values.begin(), tensor.values.begin() + std::ssize(halves),
                       halves.begin(), [](float value) { return hwy::F16FromF32(value); });
        data.append(tensor.half ? reinterpret_cast<const char*>(halves.data())
                                : reinterpret_cast<const char*>(tensor.values.data()),
                    tensor.values.size() * value_bytes(tensor.half));
        described[name] = {{"dtype", tensor.half ? "F16" : "F32"},
                           {"shape", tensor.shape},
                           {"data_offsets", {begin, data.size()}}};
    }

    // Padding aligns the data for readers that map the file into memory.
    std::string header = described.dump(-1, ' ', false, Json::error_handler_t::replace);
    header.resize((header.size() + prefix_bytes - 1) / prefix_bytes * prefix_bytes, ' ');
    const std::uint64_t length = header.size();
    return std::string(reinterpret_cast<const char*>(&length), prefix_bytes) + header + data;
}

}  // namespace neural
