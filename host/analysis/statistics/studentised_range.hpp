#pragma once

#include <cstddef>
#include <functional>

namespace journeyman::statistics {

// The range of `groups` standard normal values, over an estimate of their deviation that has
// `freedom` degrees of freedom, which may be infinite. Chances are right to about 1e-7.
class StudentisedRange {
public:
    explicit StudentisedRange(std::size_t groups);

    // The chance of exceeding `q`.
    double survival(double q, double freedom) const;
    // The value that is exceeded with this chance.
    double critical(double chance, double freedom) const;

private:
    std::function<double(double)> range_survival_;
};

}  // namespace journeyman::statistics
