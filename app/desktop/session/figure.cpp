#include "app/desktop/session/figure.hpp"

#include "transport/open/open.hpp"
#include "transport/support/error.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::app {
namespace {

std::string figure_extension(const std::filesystem::path& path) {
    std::string extension = path.extension();
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    if (extension != ".png" && extension != ".pdf" && extension != ".svg") {
        transport::fail("Cannot write {}: a figure's name ends in .png, .pdf or .svg.", path.string());
    }
    return extension;
}

}  // namespace

viz::Size parse_pixels(std::string_view text) {
    constexpr int least = 100;
    const auto cross = text.find_first_of("xX");
    const double width = viz::parse_number(text.substr(0, cross)).value_or(0);
    const double height =
        cross == std::string_view::npos ? 0 : viz::parse_number(text.substr(cross + 1)).value_or(0);
    if (std::min(width, height) < least || std::max(width, height) > viz::max_image_side) {
        transport::fail(R"("{}" is not a size. Write it as 1600x1000, with sides from {} to {} pixels.)",
                        text, least, viz::max_image_side);
    }
    return {std::round(width), std::round(height)};
}

std::vector<std::filesystem::path> input_files(const transport::SourceSpec& source) {
    return source.locations.empty() ? std::vector<std::filesystem::path>{}
                                    : transport::find_files(source).paths;
}

Figure::Figure(const std::filesystem::path& path, viz::Size pixels, double scale,
               const transport::SourceSpec& source)
    : extension_(figure_extension(path)),
      file_(path, input_files(source)),
      pixels_(pixels),
      scale_(scale > 0 ? scale : std::max(1.0, std::min(pixels.width / 900, pixels.height / 560))) {}

void Figure::fit(viz::Pane& pane) const {
    pane.resize({pixels_.width / scale_, pixels_.height / scale_}, scale_);
}

void Figure::write(viz::Pane& pane) {
    const auto render = [&](viz::Painter& painter) {
        pane.render(painter);
        painter.finish();
        if (const std::string error = pane.error(); !error.empty()) {
            throw transport::Error(error);
        }
    };
    if (extension_ == ".png") {
        viz::Image image(static_cast<int>(pixels_.width), static_cast<int>(pixels_.height));
        viz::Painter painter(image, scale_);
        render(painter);
        viz::write_png(image, file_.draft());
    } else {
        viz::Painter painter(file_.draft(),
                             extension_ == ".pdf" ? viz::Painter::Format::pdf : viz::Painter::Format::svg,
                             pane.size());
        render(painter);
    }
    file_.commit();
}

}  // namespace terascope::app
