#pragma once

#include <filesystem>

#include "app/desktop/session/runner.hpp"
#include "transport/support/output_file.hpp"
#include "viz/pane/pane.hpp"

namespace terascope::app {

/// Reads "1600x1000". Throws transport::Error unless both sides are within the limits of a picture.
[[nodiscard]] viz::Size parse_pixels(std::string_view text);

/// The files that a source names, for an OutputFile to keep clear of.
[[nodiscard]] std::vector<std::filesystem::path> input_files(const transport::SourceSpec& source);

/// A pane on its way to a PNG, PDF or SVG file, whichever the name ends in.
class Figure {
public:
    /// Throws transport::Error at once if the file cannot be written. `scale` 0 keeps the text in
    /// proportion to the picture.
    Figure(const std::filesystem::path& path, viz::Size pixels, double scale,
           const transport::SourceSpec& source);

    /// Sizes the pane for the figure, after which it asks for what it needs at that size.
    void fit(viz::Pane& pane) const;
    /// Throws transport::Error, and leaves no file, if the pane has an error.
    void write(viz::Pane& pane);

private:
    std::string extension_;
    transport::OutputFile file_;
    viz::Size pixels_;
    double scale_;
};

}  // namespace terascope::app
