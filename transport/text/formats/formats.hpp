#pragma once

#include <filesystem>
#include <memory>

#include "transport/text/cells/input.hpp"

namespace terascope::transport::text {

// Each reader throws Error with the cause alone, and names its table `name`.

[[nodiscard]] std::shared_ptr<const Source> read_csv(const Input& input, std::string name,
                                                     const ReadOptions& options, const OpenContext& context);

[[nodiscard]] bool is_arff(std::string_view text);
[[nodiscard]] std::shared_ptr<const Source> read_arff(const Input& input, std::string name,
                                                      const ReadOptions& options, const OpenContext& context);

/// Whether a .names file is in C4.5's language. Many are only prose.
[[nodiscard]] bool is_c45_names(std::string_view names);
[[nodiscard]] std::shared_ptr<const Source> read_c45(std::string_view names, const Input& input,
                                                     std::string name, const ReadOptions& options,
                                                     const OpenContext& context);

}  // namespace terascope::transport::text
