#include "search/generator.hpp"

#include "loader/abi_sizes.hpp"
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
    const jm_settings view{items.data(), items.size()};
    const jm_sink output = jm::append_to(content);
    const auto with_user = later_member(*generator, &jm_domain_generator::user_generate);
    error.check(with_user != nullptr
                    ? with_user(domain.user(), size, seed, view, output, error.sink())
                    : generator->generate(size, seed, view, output, error.sink()));
    return content;
}

}  // namespace journeyman
