#include "search/instance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "common/array_file.hpp"
#include "common/hash.hpp"
#include "common/text.hpp"
#include "loader/hang_guard.hpp"
#include "loader/sized_array.hpp"

namespace journeyman {
namespace {

constexpr std::size_t max_heuristics = 1024;
constexpr std::size_t max_source_bytes = 16 << 20;

}  // namespace

Instance::Instance(const Plugin& domain, const std::vector<InputFile>& files, Settings settings)
    : domain_(&domain), settings_(std::move(settings)), handle_(nullptr, domain.domain().unload) {
    std::vector<jm_file> views(files.size());
    std::ranges::transform(files, views.begin(), &InputFile::view);
    const std::vector<jm_setting> items = settings_.view();
    std::deque<std::vector<double>> converted;
    std::vector<jm_array> arrays;
    const auto add_array = [&](std::uint32_t file, std::string_view name,
                               std::string_view content) {
        if (const std::optional<jm_matrix> matrix = read_array(content, converted.emplace_back())) {
            arrays.push_back({sizeof(jm_array), file, jm::text(name), *matrix});
        }
    };
    for (std::uint32_t file = 0; file < files.size(); ++file) {
        add_array(file, files[file].name, files[file].content);
    }
    for (const Settings::Entry& entry : settings_.entries()) {
        add_array(JM_NO_FILE, entry.parameter.key, entry.content);
    }
    const jm_load_request request{sizeof request,
                                  static_cast<std::uint32_t>(views.size()),
                                  views.data(),
                                  {items.data(), items.size()},
                                  jm::collect_in(warnings_),
                                  domain.user(),
                                  arrays.data(),
                                  arrays.size()};
    PluginError error = domain.error();
    const PluginCall call(error.culprit());
    jm_instance* loaded = nullptr;
    error.check(domain.domain().load(&request, &loaded, error.sink()));
    handle_.reset(loaded);
    info_ = domain.domain().info(loaded);
    check_info();
    describe(files);
}

void Instance::check_info() const {
    const PluginError error = domain_->error();
    if (info_ == nullptr || !sized(*info_)) {
        error.fault("it does not describe its instance");
    }
    if (info_->objective_count < 1 || info_->objective_count > jm::max_objectives) {
        error.fault(fmt::format("it declares {} objectives; 1 to {} are supported",
                                info_->objective_count, jm::max_objectives));
    }
    if (info_->heuristic_count < 1 || info_->heuristic_count > max_heuristics ||
        info_->heuristics == nullptr || info_->heuristic_names == nullptr) {
        error.fault(fmt::format("it must declare 1 to {} named heuristics", max_heuristics));
    }
    for (const jm_heuristic& heuristic : heuristics()) {
        if (heuristic.kind >= heuristic_kinds.size()) {
            error.fault(
                fmt::format("it declares a heuristic of the unknown kind {}", heuristic.kind));
        }
    }
    if (!std::ranges::is_partitioned(
            heuristics(), [](const jm_heuristic& h) { return h.kind != JM_EXPLORATION; })) {
        error.fault("its exploration heuristics do not come last");
    }
    if (!std::isfinite(prohibitive_price()) || prohibitive_price() <= 0) {
        error.fault("its prohibitive price is not a positive number");
    }
}

void Instance::describe(const std::vector<InputFile>& files) {
    for (const jm_objective& objective :
         copy_sized_array(info_->objectives, info_->objective_count)) {
        const bool maximised = objective.sense == JM_MAXIMISE;
        signs_[objectives_.size()] = maximised ? -1 : 1;
        objectives_.push_back({std::string(jm::view(objective.name)),
                               std::string(jm::view(objective.unit)), maximised});
    }

    std::string hashes;
    const auto take = [&](const std::string& content) {
        const std::string hash = hash_of(content);
        if (content.size() <= max_source_bytes) {
            sources_.emplace(hash, content);
        }
        return hash;
    };
    for (const InputFile& file : files) {
        file_names_.push_back(file.name);
        hashes += file_hashes_.emplace_back(take(file.content));
    }
    name_ = info_->name.length > 0 ? std::string(jm::view(info_->name)) : joined_stems(file_names_);
    for (const Settings::Entry& entry : settings_.entries()) {
        if (entry.given && entry.parameter.type == JM_FILE) {
            const std::string hash = take(entry.content);
            hashes += entry.parameter.search_only ? "" : hash;
        } else if (entry.given && entry.parameter.key == "instance") {
            hashes += hash_of(entry.value.text);
            name_ += "#" + entry.value.text;
        }
    }
    hashes += jm::view(later_member(*info_, &jm_instance_info::inputs_hash));
    hash_ = hash_of(hashes);

    std::vector<std::string_view> identity{domain_->name(), heuristic_set()};
    for (std::size_t h = 0; h < heuristics().size(); ++h) {
        identity.push_back(jm::view(heuristic_names()[h]));
    }
    signature_ = hash_of_pieces(identity);
}

std::vector<double> Instance::natural(const Objectives& minimised) const {
    std::vector<double> values(objective_count());
    for (std::size_t k = 0; k < values.size(); ++k) {
        values[k] = signs_[k] * minimised[k];
    }
    return values;
}

}  // namespace journeyman
