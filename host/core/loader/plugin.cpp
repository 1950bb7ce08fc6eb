#include "loader/plugin.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <utility>

#include "common/files.hpp"
#include "common/hash.hpp"
#include "loader/abi_sizes.hpp"
#include "loader/hang_guard.hpp"

namespace journeyman {
namespace {

constexpr std::array<std::string_view, 3> kind_names{"domain", "expert", "learner"};

void check_version(const jm_plugin* described) {
    if (described == nullptr) {
        throw Fault("its entry point returns null, as it does if about() throws");
    }
    if (described->abi_major != JM_ABI_MAJOR || described->abi_minor > JM_ABI_MINOR) {
        throw Fault(fmt::format("it is built for ABI {}.{}, and this program has ABI {}.{}",
                                described->abi_major, described->abi_minor, JM_ABI_MAJOR,
                                JM_ABI_MINOR));
    }
    if (!sized(*described) || (described->table == nullptr &&
                               later_member(*described, &jm_plugin::user_table) == nullptr)) {
        throw Fault("its description is incomplete");
    }
}

// Returns the table, or null if the plugin has none of that name.
template <class Table, class... Functions>
const Table* checked(const Plugin& plugin, std::string_view name, Functions Table::*... functions) {
    const auto* table = plugin.table<Table>(name);
    if (table != nullptr && (!sized(*table) || ((table->*functions == nullptr) || ...))) {
        throw Fault(fmt::format("its table '{}' is incomplete", name));
    }
    return table;
}

template <class Table, class... Functions>
const Table& required(const Plugin& plugin, std::string_view name,
                      Functions Table::*... functions) {
    const Table* table = checked(plugin, name, functions...);
    if (table == nullptr) {
        throw Fault(fmt::format("it has no table '{}'", name));
    }
    return *table;
}

}  // namespace

Plugin::Plugin(const jm_plugin* described, std::string path)
    : described_(described), path_(std::move(path)) {
    check_version(described);
    user_ = later_member(*described, &jm_plugin::user);
    user_table_ = later_member(*described, &jm_plugin::user_table);
    name_ = jm::view(described->name);
    if (!is_identifier(name_)) {
        throw Fault(fmt::format("its name '{}' is not of a-z, 0-9, '-' and '_'", name_));
    }
    if (kind() >= kind_names.size()) {
        throw Fault(fmt::format("its kind {} is unknown", kind()));
    }
    parameters_ = read_parameters(described->parameters);
    if (kind() == JM_DOMAIN) {
        check_domain();
    } else {
        check_solver();
    }
}

Plugin::Plugin(const jm_plugin* described, std::string_view identity,
               std::shared_ptr<const void> owner, std::string path)
    : Plugin(described, std::move(path)) {
    *hash_ = hash_of(identity);
    owner_ = std::move(owner);
}

void Plugin::check_domain() {
    using D = jm_domain;
    const D& core = required(*this, JM_TABLE_DOMAIN, &D::load, &D::unload, &D::info, &D::open,
                             &D::close, &D::create, &D::destroy, &D::copy, &D::adopt, &D::equal,
                             &D::construct, &D::apply, &D::recompute);
    if (core.write != nullptr && core.formats.length == 0) {
        throw Fault("it names no format for its solutions");
    }
    checked(*this, JM_TABLE_DISTANCE, &jm_domain_distance::between);
    checked(*this, JM_TABLE_POSITION_DISTANCE, &jm_domain_distance::between);
    checked(*this, JM_TABLE_COST_SCALE, &jm_domain_cost_scale::of);
    checked(*this, JM_TABLE_PARTS, &jm_domain_parts::divide, &jm_domain_parts::combine);
    checked(*this, JM_TABLE_MATRICES, &jm_domain_matrices::get);
    checked(*this, JM_TABLE_SEQUENCES, &jm_domain_sequences::encode, &jm_domain_sequences::decode);
    checked(*this, JM_TABLE_DESCRIPTION, &jm_domain_description::json,
            &jm_domain_description::summary);
    checked(*this, JM_TABLE_CATALOGUE, &jm_domain_catalogue::labels);
    checked(*this, JM_TABLE_DRAWING, &jm_domain_drawing::draw);
    if (const auto* generator = checked<jm_domain_generator>(*this, JM_TABLE_GENERATOR)) {
        if (later_member(*generator, &jm_domain_generator::user_generate) == nullptr) {
            checked(*this, JM_TABLE_GENERATOR, &jm_domain_generator::generate);
        }
        other_parameters_ = read_parameters(generator->parameters);
    }
}

void Plugin::check_solver() {
    required(*this, JM_TABLE_SOLVER, &jm_solver::create, &jm_solver::destroy, &jm_solver::run);
    if (kind() == JM_LEARNER) {
        other_parameters_ =
            read_parameters(required(*this, JM_TABLE_TRAINER, &jm_trainer::train).parameters, true);
    }
}

std::string_view Plugin::kind_name() const { return kind_names[kind()]; }

const std::string& Plugin::hash() const {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (hash_->empty()) {
        *hash_ = hash_of(path_.empty() ? name_ : read_file(path_).content);
    }
    return *hash_;
}

bool Plugin::recognises_files() const {
    return domain().recognise != nullptr ||
           later_member(domain(), &jm_domain::user_recognise) != nullptr;
}

std::uint32_t Plugin::recognise(const std::vector<InputFile>& files) const {
    if (!recognises_files()) {
        return JM_FOREIGN;
    }
    std::vector<jm_file> views(files.size());
    std::ranges::transform(files, views.begin(), &InputFile::view);
    const PluginError culprit = error();
    const PluginCall call(culprit.culprit());
    const auto with_user = later_member(domain(), &jm_domain::user_recognise);
    return with_user != nullptr ? with_user(user_, views.data(), views.size())
                                : domain().recognise(views.data(), views.size());
}

std::vector<std::string> Plugin::formats() const {
    return jm::split(domain().write != nullptr ? jm::view(domain().formats) : "");
}

PluginError Plugin::error() const {
    return PluginError(fmt::format("{} '{}'", kind_name(), name_));
}

}  // namespace journeyman
