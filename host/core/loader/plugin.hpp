#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/errors.hpp"
#include "journeyman/abi/domain_tables.h"
#include "journeyman/abi/learner.h"
#include "loader/parameter.hpp"

namespace journeyman {

// A plugin whose description has been checked. Its library is never unloaded.
class Plugin {
public:
    // Throws Fault with the reason if the plugin cannot be used. `path` is empty for one that is
    // linked into the program, as in tests.
    explicit Plugin(const jm_plugin* described, std::string path = "");

    const std::string& name() const { return name_; }
    std::uint32_t kind() const { return described_->kind; }
    std::string_view kind_name() const;
    std::string_view version() const { return jm::view(described_->version); }
    std::string_view summary() const { return jm::view(described_->summary); }
    const std::string& path() const { return path_; }
    const std::vector<Parameter>& parameters() const { return parameters_; }
    // Of the generator for a domain, and of training for a learner.
    const std::vector<Parameter>& other_parameters() const { return other_parameters_; }

    // Of the library's content when it was first asked for.
    const std::string& hash() const;
    PluginError error() const;

    // Null where the plugin has no such table.
    template <class Table>
    const Table* table(std::string_view name) const {
        return static_cast<const Table*>(described_->table(jm::text(name)));
    }
    const jm_domain& domain() const { return *table<jm_domain>(JM_TABLE_DOMAIN); }
    // The extension of the domain's own form of solution files.
    std::string own_format() const { return jm::split(jm::view(domain().formats)).front(); }
    const jm_solver& solver() const { return *table<jm_solver>(JM_TABLE_SOLVER); }
    std::vector<std::string> children() const { return jm::split(jm::view(solver().children)); }

private:
    void check_domain();
    void check_solver();

    const jm_plugin* described_;
    std::string path_;
    std::string name_;
    mutable std::string hash_;
    std::vector<Parameter> parameters_;
    std::vector<Parameter> other_parameters_;
};

}  // namespace journeyman
