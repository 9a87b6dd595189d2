// The page is complete without this script, which only adds the filter above the matrix.
const filter = document.getElementById("filter");
if (filter) {
  const [name, size, count] = filter.querySelectorAll("input, select, output");
  const plain = (text) => text.toLowerCase().replace(/\s/g, "");
  filter.hidden = false;
  filter.addEventListener("input", () => {
    const wanted = plain(name.value);
    let total = 0;
    for (const block of document.querySelectorAll(".block")) {
      let shown = 0;
      for (const row of block.children) {
        const [rowName, rowSize] = row.firstChild.children;
        const sized = !size.value || rowSize.textContent === size.value;
        row.hidden = !(sized && plain(rowName.textContent).includes(wanted));
        shown += !row.hidden;
      }
      block.style.setProperty("--rows", shown);
      block.hidden = !shown;
      total += shown;
    }
    count.value = `${total.toLocaleString("en")} shown`;
  });
}
