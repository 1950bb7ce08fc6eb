#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/errors.hpp"
#include "common/files.hpp"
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
    // One that is made in memory. `identity` is any text that differs when its code does, and
    // `owner` is kept for as long as `described` may be used.
    Plugin(const jm_plugin* described, std::string_view identity, std::shared_ptr<const void> owner,
           std::string path = "");

    const std::string& name() const { return name_; }
    std::uint32_t kind() const { return described_->kind; }
    std::string_view kind_name() const;
    std::string_view version() const { return jm::view(described_->version); }
    std::string_view summary() const { return jm::view(described_->summary); }
    const std::string& path() const { return path_; }
    const std::vector<Parameter>& parameters() const { return parameters_; }
    // Of the generator for a domain, and of training for a learner.
    const std::vector<Parameter>& other_parameters() const { return other_parameters_; }

    void* user() const { return user_; }

    // Of its identity, or of the library's content when it was first asked for.
    const std::string& hash() const;
    PluginError error() const;

    // Null where the plugin has no such table.
    template <class Table>
    const Table* table(std::string_view name) const {
        return static_cast<const Table*>(user_table_ != nullptr
                                             ? user_table_(user_, jm::text(name))
                                             : described_->table(jm::text(name)));
    }
    const jm_domain& domain() const { return *table<jm_domain>(JM_TABLE_DOMAIN); }
    bool recognises_files() const;
    // JM_FOREIGN from a domain that recognises none.
    std::uint32_t recognise(const std::vector<InputFile>& files) const;
    // The extensions of its solution files. There are none if it writes none.
    std::vector<std::string> formats() const;
    // That of the domain's own form, or empty.
    std::string own_format() const { return formats().empty() ? "" : formats().front(); }
    const jm_solver& solver() const { return *table<jm_solver>(JM_TABLE_SOLVER); }
    std::vector<std::string> children() const { return jm::split(jm::view(solver().children)); }

private:
    void check_domain();
    void check_solver();

    const jm_plugin* described_;
    void* user_ = nullptr;
    decltype(jm_plugin::user_table) user_table_ = nullptr;
    std::shared_ptr<const void> owner_;
    std::string path_;
    std::string name_;
    std::shared_ptr<std::string> hash_ = std::make_shared<std::string>();  // Copies share it.
    std::vector<Parameter> parameters_;
    std::vector<Parameter> other_parameters_;
};

}  // namespace journeyman
