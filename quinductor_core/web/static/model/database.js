// The browser's database, with an entry for each quiz.

const [NAME, VERSION, STORE] = ["quinductor", 1, "quizzes"];
let opening;

function open() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return opening;
}

/** Run one transaction, and give its request's result once all of it is done. */
async function transact(mode, work) {
  const transaction = (await open()).transaction(STORE, mode);
  const request = work(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const getAll = () => transact("readonly", (store) => store.getAll());

export const getOne = (id) => transact("readonly", (store) => store.get(id));

export const deleteOne = (id) => transact("readwrite", (store) => store.delete(id));

/** Store an entry in the place of one with any of `stamps`. If another is there, leave that and give it. */
export async function putOver(entry, stamps) {
  const inTheWay = (stored) => stored && stored.stamp !== entry.stamp && !stamps.includes(stored.stamp);
  const stored = await transact("readwrite", (store) => {
    const request = store.get(entry.id);
    request.onsuccess = () => inTheWay(request.result) || store.put(entry);
    return request;
  });
  return inTheWay(stored) ? stored : null;
}
