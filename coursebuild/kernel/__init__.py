"""The kernel that runs a page's code, and the names by which the build and the kernel meet."""

KERNEL_NAME = "lecturekit-book"
INLINE = "_lecturekit_inline"  # the function that shows the value of an {eval}
FILES = "_lecturekit_files"  # the function that shows which files the page has read
MATHS_MARK = "\ue000"  # encloses maths in a computed text, where a dollar sign is just that
