// Files that go to the application in a form, and those that come from it.

const LARGEST = 29_000_000; // bytes. The application says why a larger one did not come

/**
 * The fields of a form. A file goes as Base64, with its name beside it.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
export async function fieldsOf(form, submitter) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form, submitter)) {
    if (typeof value === "string") {
      fields.append(name, value);
    } else {
      fields.append(`${name}.name`, value.name);
      fields.append(`${name}.size`, String(value.size));
      fields.append(name, value.size > LARGEST ? "" : await base64(value));
    }
  }
  return fields;
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, "").replaceAll("+", "-").replaceAll("/", "_"));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * True if the response is a file, which the browser is then given to keep.
 * @param {Response} response
 */
export async function keep(response) {
  const name = response.headers.get("content-disposition")?.match(/filename\*=UTF-8''(.*)/)?.[1];
  if (!name) return false;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = decodeURIComponent(name);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return true;
}
