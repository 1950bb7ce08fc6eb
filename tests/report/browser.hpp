// Opens pages in headless Chromium.
#pragma once

#include <gmock/gmock.h>

#include "report/study.hpp"

namespace report_test {

using Texts = std::vector<std::string>;

class Browser : public testing::Test {
protected:
    void SetUp() override;

    // Runs `script` as the body of an async function in the page, with the helpers of probe.js.
    // Returns what it put in `seen`, and expects no errors.
    journeyman::Json probe(std::string html, const std::string& script, int width = 1300) const;
    // The text of each sheet of A4, with single blanks.
    Texts printed(std::string html) const;

    Study study_;

private:
    std::string run_chromium(Texts arguments) const;
};

}  // namespace report_test
