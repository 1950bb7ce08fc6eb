#include "search/generator.hpp"

#include "loader/hang_guard.hpp"

namespace journeyman {

std::string generate_instance(const Plugin& domain, std::uint64_t size, std::uint64_t seed,
                              const Settings& settings) {
    const auto* generator = domain.table<jm_domain_generator>(JM_TABLE_GENERATOR);
    if (generator == nullptr) {
        throw BadInput("the domain '" + domain.name() + "' has no generator");
    }
    const std::vector<jm_setting> items = settings.view();
    std::string content;
    PluginError error = domain.error();
    const PluginCall call(error.culprit());
    error.check(generator->generate(size, seed, {items.data(), items.size()},
                                    jm::append_to(content), error.sink()));
    return content;
}

}  // namespace journeyman
